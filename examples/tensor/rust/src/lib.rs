//! A small tensor type. All its operators are generated, and lead to `dispatch`.
//!
//! ```
//! use tensor::Tensor;
//!
//! let counts = Tensor::new(&[2, 2], vec![1i32, 2, 3, 4]);
//! let halves: Tensor<f32> = &counts / 2u8;
//! assert_eq!(halves.data(), [0.5, 1.0, 1.5, 2.0]);
//! assert!(2u8 * halves == counts);
//! ```

use std::{fmt, slice};

pub use tensor_ops::{f16, BitWiseOut, Element, FloatOutBinary, NormalOut};
use tensor_ops::{Kernel, Operand};

/// Elements in row-major order, with a shape.
#[derive(Clone, Debug)]
pub struct Tensor<T> {
    shape: Vec<usize>,
    data: Vec<T>,
}

impl<T> Tensor<T> {
    /// Panics unless `data` has as many elements as `shape` holds.
    pub fn new(shape: &[usize], data: Vec<T>) -> Self {
        let holds = shape.iter().try_fold(1, |n, &d| d.checked_mul(n));
        assert_eq!(holds, Some(data.len()), "the data must fill {shape:?}");
        let shape = shape.to_vec();
        Self { shape, data }
    }

    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn data(&self) -> &[T] {
        &self.data
    }
}

impl Tensor<bool> {
    /// Whether every element is true. `==` ends with this.
    pub fn all(&self) -> bool {
        !self.data.contains(&false)
    }
}

/// A tensor of one dimension.
impl<T> From<Vec<T>> for Tensor<T> {
    fn from(data: Vec<T>) -> Self {
        Self::new(&[data.len()], data)
    }
}

tensor_ops::tensor_operators!(Tensor, dispatch);

/// The hook. A library with a GPU would choose here where the kernel runs.
fn dispatch<K: Kernel>(
    left: Operand<Tensor<K::Left>, K::Left>,
    right: Operand<Tensor<K::Right>, K::Right>,
) -> Result<Tensor<K::Output>, Mismatch> {
    let ((left_shape, left), (right_shape, right)) = (parts(&left), parts(&right));
    let shape = common_shape(left_shape, right_shape)?;
    let data = K::run(left, right);
    Ok(Tensor { shape, data })
}

/// A scalar has no shape.
fn parts<'a, T>(operand: &'a Operand<Tensor<T>, T>) -> (Option<&'a [usize]>, &'a [T]) {
    match operand {
        Operand::Owned(tensor) | &Operand::Borrowed(tensor) => (Some(&tensor.shape), &tensor.data),
        Operand::Scalar(value) => (None, slice::from_ref(value)),
    }
}

fn common_shape(left: Option<&[usize]>, right: Option<&[usize]>) -> Result<Vec<usize>, Mismatch> {
    match (left, right) {
        (Some(left), Some(right)) if left != right => Err(Mismatch(left.into(), right.into())),
        _ => Ok(left.or(right).unwrap_or_default().into()),
    }
}

struct Mismatch(Vec<usize>, Vec<usize>);

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "shapes {:?} and {:?} differ", self.0, self.1)
    }
}
