"""From Telegram to the inbox: poll, translate, store, and only then confirm."""
