"""Where the owner's own words come from: mail files, the Sent folder and chat exports."""
