"""Line-level search over the whole vault. index.db can be deleted at any time."""
