//! Keeping the password of an address out of what is shown.

/// What stands in the place of a secret.
pub(crate) const HIDDEN: &str = "***";

/// `text` without the user and password of an address in any of its lines.
///
/// People paste passwords unescaped, so everything from `://` to the line's last `@` goes.
pub fn hide_passwords(text: &str) -> String {
    let hide = |line: &str| {
        let (before, address) = line.split_once("://")?;
        let (_, host) = address.rsplit_once('@')?;
        Some(format!("{before}://{HIDDEN}@{host}"))
    };
    text.split_inclusive('\n').map(|line| hide(line).unwrap_or_else(|| line.to_owned())).collect()
}
