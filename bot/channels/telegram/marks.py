"""The names of the channel's marks, which can be read without loading the Telegram library."""

OWNER = "telegram:owner"
PAIRING_CODE = "telegram:pairing_code"
POLLED_AT = "telegram:polled_at"
PROBLEM = "telegram:problem"
