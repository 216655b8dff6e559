"""The owner's calendars: .ics files, private links and CalDAV."""
