"""From the bytes of a mail to the words that a person wrote in it."""
