"""Folders in which SQLite's write-ahead log is not safe."""

import re
from pathlib import Path
from typing import Literal

_SYNCED_NAME = re.compile(
    r"(dropbox|onedrive|nextcloud|owncloud)([ -].*)?|google ?drive|my drive|icloud ?drive"
    r"|mobile documents|cloudstorage|pcloud ?drive|megasync|proton drive|synologydrive",
    re.IGNORECASE,
)
_SYNCED_MARKS = (".dropbox.cache", ".stfolder")
_NETWORK_SYSTEM = re.compile(
    r"nfs\d?|cifs|smb\w*|afp\w*|afs|9p|webdav|davfs|ceph|vboxsf"
    r"|fuse\.(sshfs|rclone|s3fs|glusterfs|gvfsd-fuse)"
)


def hazard_of(path: Path) -> Literal["synced", "network"] | None:
    """A good guess, from the names of folders and from the kind of disk."""
    import psutil

    path = path.resolve()
    for folder in path.parents:
        if _SYNCED_NAME.fullmatch(folder.name) or any(
            (folder / mark).is_dir() for mark in _SYNCED_MARKS
        ):
            return "synced"
    if path.drive.startswith("\\\\"):
        return "network"
    disks = [
        each for each in psutil.disk_partitions(all=True) if path.is_relative_to(each.mountpoint)
    ]
    disk = max(reversed(disks), key=lambda each: len(each.mountpoint), default=None)
    if disk and (_NETWORK_SYSTEM.fullmatch(disk.fstype) or "remote" in disk.opts.split(",")):
        return "network"
    return None
