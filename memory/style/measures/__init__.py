"""From the owner's messages to the lines of VOICE.md, by counting. No model is asked."""
