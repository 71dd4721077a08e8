//! Reads `model.safetensors` a tensor at a time, so that the file is never in memory twice.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use safetensors::Dtype;
use safetensors::tensor::Metadata;

use crate::linear::{self, Linear, Panel};
use crate::{DeepError, WEIGHTS_FILE};

/// The file starts with its header's length, in this many bytes.
const LENGTH_BYTES: u64 = 8;
/// SmolLM2's header has 30 kB.
const MAX_HEADER_BYTES: u64 = 10_000_000;

pub struct Weights {
    path: PathBuf,
    header: Metadata,
    data_start: u64,
    /// Of all that has been read.
    sum: AtomicU32,
}

impl Weights {
    /// Reads the header, and checks that the file is as long as it says.
    pub fn open(folder: &Path) -> Result<Self, DeepError> {
        let path = folder.join(WEIGHTS_FILE);
        let unreadable = |cause| DeepError::unreadable(&path, cause);
        let mut file = File::open(&path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        let mut length = [0; LENGTH_BYTES as usize];
        if file.read_exact(&mut length).is_err() || u64::from_le_bytes(length) > MAX_HEADER_BYTES {
            return Err(DeepError::damaged(&path, "it is not a safetensors file"));
        }
        let length = u64::from_le_bytes(length);
        let header: Metadata = serde_json::from_reader(io::BufReader::new(file.take(length)))
            .map_err(|cause| DeepError::damaged(&path, format!("its header is unsound ({cause})")))?;
        let data_start = LENGTH_BYTES + length;
        let expected = data_start.saturating_add(header.data_len() as u64);
        if size != expected {
            return Err(DeepError::damaged(&path, format!("it has {size} bytes, not {expected}")));
        }
        Ok(Self { path, header, data_start, sum: AtomicU32::new(0) })
    }

    /// Where in the file the tensor starts, if it has that shape.
    pub fn locate(&self, name: &str, shape: &[usize]) -> Result<u64, DeepError> {
        let name = format!("model.{name}.weight");
        match self.header.info(&name) {
            Some(info) if info.dtype != Dtype::BF16 => {
                Err(DeepError::unsupported(&self.path, "its weights are not bfloat16"))
            }
            Some(info) if info.shape == shape => Ok(self.data_start + info.data_offsets.0 as u64),
            _ => Err(DeepError::damaged(
                &self.path,
                format!("it has no {name} of the shape {shape:?} that config.json asks for"),
            )),
        }
    }

    pub fn vector(&self, name: &str, size: usize) -> Result<Vec<f32>, DeepError> {
        let mut pairs = vec![0; size / 2];
        self.read(&mut self.seek(name, &[size])?, name, &mut pairs)?;
        Ok(pairs.into_iter().flat_map(linear::unpair).collect())
    }

    pub fn matrix(&self, name: &str, [outputs, inputs]: [usize; 2]) -> Result<Linear, DeepError> {
        let mut file = self.seek(name, &[outputs, inputs])?;
        let mut buffer = vec![0; Panel::WIDTH * inputs / 2];
        let panels = (0..outputs).step_by(Panel::WIDTH).map(|first| {
            let rows = &mut buffer[..Panel::WIDTH.min(outputs - first) * inputs / 2];
            self.read(&mut file, name, rows)?;
            Ok(Panel::new(rows, inputs))
        });
        Ok(Linear::new(panels.collect::<Result<_, DeepError>>()?, outputs))
    }

    /// Checks the wrapping sum of the 32-bit words, once every tensor has been read.
    pub fn check_sum(&self, expected: u32) -> Result<(), DeepError> {
        if self.sum.load(Ordering::Relaxed) != expected {
            return Err(DeepError::damaged(&self.path, "it has changed since it was downloaded"));
        }
        Ok(())
    }

    fn seek(&self, name: &str, shape: &[usize]) -> Result<File, DeepError> {
        let start = self.locate(name, shape)?;
        File::open(&self.path)
            .and_then(|mut file| file.seek(SeekFrom::Start(start)).map(|_| file))
            .map_err(|cause| DeepError::unreadable(&self.path, cause))
    }

    /// Fills `pairs`, and refuses what no trained model has: a blank stretch, or a huge number.
    fn read(&self, file: &mut File, name: &str, pairs: &mut [u32]) -> Result<(), DeepError> {
        /// The top three bits of an exponent. The first and either other mean 2^33 or more, or NaN.
        const HUGE: u32 = 0x4000_4000;
        /// A disk's block, which is what a failed copy leaves blank.
        const BLOCK_PAIRS: usize = 1024;

        file.read_exact(bytemuck::cast_slice_mut(pairs))
            .map_err(|cause| DeepError::unreadable(&self.path, cause))?;
        pairs.iter_mut().for_each(|pair| *pair = u32::from_le(*pair));
        self.sum.fetch_add(pairs.iter().copied().fold(0, u32::wrapping_add), Ordering::Relaxed);
        let huge = pairs.iter().fold(0, |found, pair| found | (pair & (pair << 1 | pair << 2))) & HUGE != 0;
        let blank = pairs.chunks_exact(BLOCK_PAIRS).any(|block| block.iter().all(|&pair| pair == 0));
        if huge || blank {
            return Err(DeepError::damaged(&self.path, format!("part of {name} is blank or garbled")));
        }
        Ok(())
    }
}
