"""What a backup is: a .tar.gz of plain files and folders, which any tar can open too."""

from pydantic import BaseModel

FORMAT = 1
MANIFEST = "jotkeep-backup.json"  # the first member
HOME, VAULT = "home", "vault"  # the two folders that follow it


class Manifest(BaseModel):
    format: int
    vault: str  # where it was. This is shown, and never written to.
    members: int  # after this one


class BackupError(Exception):
    """Nothing was saved or restored. The text says why."""
