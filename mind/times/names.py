"""The English names of the days and months, whatever the machine's locale."""

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAY_STEMS = tuple(name[:3].lower() for name in WEEKDAYS)
MONTH_STEMS = tuple(name[:3].lower() for name in MONTHS)

# For regular expressions, in lower case.
A_WEEKDAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
A_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
