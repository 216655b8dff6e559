"""Skills, the packs of them that come with the bot, and keeping what was shipped up to date."""
