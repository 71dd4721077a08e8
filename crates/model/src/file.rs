//! The container: a header, then tagged sections with checksums. `docs/model-format.md` has the layout.

use std::ops::Range;

/// The version of the model files that this library writes, and the latest that it reads.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"CKMODEL\0";
const HEADER: usize = 16;
const ENTRY: usize = 12;

pub(crate) type Tag = [u8; 4];

/// Why some bytes are not a usable model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The file is of some other kind.
    #[error("this is not a Crypt Kicker model; make one with `kicker model train`")]
    NotAModel,
    /// The file was written by a later release.
    #[error(
        "the model has format version {0}, and this release reads up to {FORMAT_VERSION}; upgrade Crypt Kicker"
    )]
    LaterVersion(u32),
    /// The file is cut short or was changed.
    #[error("the model is damaged ({0}); copy it again or train it again")]
    Damaged(String),
}

impl ModelError {
    pub(crate) fn in_section(tag: Tag, fault: &str) -> Self {
        Self::Damaged(format!("section {} {fault}", tag.escape_ascii()))
    }
}

pub(crate) struct Section {
    pub tag: Tag,
    pub range: Range<usize>,
    pub checksum: u32,
}

pub(crate) fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Finds the sections, without reading them.
pub(crate) fn sections(file: &[u8]) -> Result<Vec<Section>, ModelError> {
    if !file.starts_with(MAGIC) {
        return Err(ModelError::NotAModel);
    }
    let cut_short = || ModelError::Damaged("it is cut short".into());
    let field = |at| u32_at(file, at).ok_or_else(cut_short);
    match field(8)? {
        0 => return Err(ModelError::Damaged("it has no version".into())),
        1..=FORMAT_VERSION => {}
        later => return Err(ModelError::LaterVersion(later)),
    }
    let count = field(12)? as usize;
    let mut end = count.saturating_mul(ENTRY).saturating_add(HEADER);
    let mut sections = Vec::new();
    for entry in (0..count).map(|number| HEADER + number * ENTRY) {
        let start = end;
        end = start.saturating_add(field(entry + 4)? as usize);
        if end > file.len() {
            return Err(cut_short());
        }
        sections.push(Section {
            tag: field(entry)?.to_le_bytes(),
            range: start..end,
            checksum: field(entry + 8)?,
        });
    }
    if end == file.len() { Ok(sections) } else { Err(ModelError::Damaged("its length is wrong".into())) }
}

pub(crate) fn write(sections: &[(Tag, Vec<u8>)]) -> Vec<u8> {
    let mut file = MAGIC.to_vec();
    file.extend(FORMAT_VERSION.to_le_bytes());
    file.extend((sections.len() as u32).to_le_bytes());
    for (tag, bytes) in sections {
        file.extend(tag);
        file.extend((bytes.len() as u32).to_le_bytes());
        file.extend(crc32fast::hash(bytes).to_le_bytes());
    }
    sections.iter().for_each(|(_, bytes)| file.extend(bytes));
    file
}
