//! Giving a draft the owner, permissions and attributes of the file that it is to replace.

use std::fs::File;

/// Whether the draft now differs from the old file in nothing but content. If not, it must not take
/// the file's place, since that could let others in, or shut them out.
#[cfg(target_os = "linux")]
pub fn take_over(draft: &File, old: &File) -> bool {
    linux::take_over(draft, old).unwrap_or(false)
}

/// Here a file's access list cannot be read, so it cannot be copied.
#[cfg(not(target_os = "linux"))]
pub fn take_over(_draft: &File, _old: &File) -> bool {
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::BTreeMap;
    use std::ffi::OsString;
    use std::fs::File;
    use std::io::{self, ErrorKind};
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    pub fn take_over(draft: &File, old: &File) -> io::Result<bool> {
        let wanted = old.metadata()?;
        // A rename would part the file from its other names.
        if wanted.nlink() > 1 {
            return Ok(false);
        }
        let present = draft.metadata()?;
        if (present.uid(), present.gid()) != (wanted.uid(), wanted.gid()) {
            fchown(draft, Some(wanted.uid()), Some(wanted.gid()))?;
        }
        // An ACL is one of the attributes. It goes first, since with one the mode's group bits are
        // its mask, and would by themselves give the group that access.
        let attributes = attributes_of(old)?;
        let inherited = attributes_of(draft)?;
        for name in inherited
            .keys()
            .filter(|&name| !attributes.contains_key(name))
        {
            draft.remove_xattr(name)?;
        }
        for (name, value) in attributes
            .iter()
            .filter(|&(name, value)| inherited.get(name) != Some(value))
        {
            draft.set_xattr(name, value)?;
        }
        if draft.metadata()?.mode() != wanted.mode() {
            draft.set_permissions(wanted.permissions())?;
        }
        Ok(draft.metadata()?.mode() == wanted.mode())
    }

    fn attributes_of(file: &File) -> io::Result<BTreeMap<OsString, Vec<u8>>> {
        let names = match file.list_xattr() {
            Err(error) if error.kind() == ErrorKind::Unsupported => return Ok(BTreeMap::new()),
            names => names?,
        };
        names
            .map(|name| Ok((name.clone(), file.get_xattr(name)?.unwrap_or_default())))
            .collect()
    }
}
