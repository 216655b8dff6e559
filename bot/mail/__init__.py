"""Mail on its way out: to the SMTP server, and into the Sent or Drafts folder."""
