//! Work on each row of a tensor, in one pass and on rayon's pool.
//!
//! Candle would make a pass for each step, on threads of its own that spin while they wait.

use candle_core::{CpuStorage, InplaceOp1, Layout, Result, Tensor, bail};
use rayon::prelude::*;

/// Numbers in one job, enough to be worth handing to another thread.
const JOB_SIZE: usize = 8192;

/// Changes each row of a contiguous tensor that shares its numbers with no other. `change` gets the row's index.
pub fn map_rows(tensor: Tensor, change: impl Fn(usize, &mut [f32]) + Sync) -> Result<Tensor> {
    tensor.inplace_op1(&EachRow(change))?;
    Ok(tensor)
}

struct EachRow<F>(F);

impl<F: Fn(usize, &mut [f32]) + Sync> InplaceOp1 for EachRow<F> {
    fn name(&self) -> &'static str {
        "each-row"
    }

    fn cpu_fwd(&self, storage: &mut CpuStorage, layout: &Layout) -> Result<()> {
        let (CpuStorage::F32(numbers), Some((start, end)), Some(&width)) =
            (storage, layout.contiguous_offsets(), layout.dims().last())
        else {
            bail!("rows must be contiguous f32");
        };
        let rows = numbers[start..end].par_chunks_mut(width).with_min_len(JOB_SIZE.div_ceil(width));
        rows.enumerate().for_each(|(index, row)| self.0(index, row));
        Ok(())
    }
}
