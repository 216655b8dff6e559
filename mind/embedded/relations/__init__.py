"""What a message says of people, projects and meetings, over and above its kinds."""
