"""Files something new: a task, a note, a link, an attachment or a secret."""
