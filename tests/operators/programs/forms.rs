//! Each operator reaches its own kernel, with its operands in order, in each way of passing.

use std::panic::catch_unwind;

use tensor::{f16, Element, NormalOut, Tensor};

fn scaled<T: NormalOut<S>, S: Element>(tensor: &Tensor<T>, by: S) -> Tensor<T::Output> {
    tensor * by
}

macro_rules! check {
    ($op:tt $expected:expr) => {
        let (a, b) = (Tensor::from(vec![29i16]), Tensor::from(vec![3u8]));
        let results = [
            &a $op &b, &a $op b.clone(), a.clone() $op &b, a.clone() $op b.clone(),
            &a $op 3u8, &a $op &3u8, a.clone() $op 3u8, a.clone() $op &3u8,
            29i16 $op &b, 29i16 $op b.clone(),
        ];
        for result in results {
            assert_eq!(result.data(), [$expected], stringify!($op));
        }
    };
}

fn main() {
    check!(+ 32i16);
    check!(- 26i16);
    check!(* 87i16);
    check!(/ f16::from_f32(29.0 / 3.0));
    check!(% 2i16);
    check!(& 1i16);
    check!(| 31i16);
    check!(^ 30i16);
    check!(<< 232i16);
    check!(>> 3i16);

    let row = Tensor::from(vec![1u8, 255]);
    assert_eq!((&300i32 - &row).data(), [299, 45]);
    assert_eq!((&f16::from_f32(0.5) * row.clone()).data()[1].to_string(), "127.5");
    assert_eq!((&row + 1).data(), [2i32, 256]);
    assert_eq!(scaled(&row, 2u16).data(), [2, 510]);
    assert_eq!((Tensor::<f32>::new(&[0, 3], vec![]) + 1u8).shape(), [0, 3]);

    assert!(row == Tensor::from(vec![1.0, 255.0]));
    assert!(row != Tensor::from(vec![1i8, -1]));
    let column = Tensor::new(&[2, 1], vec![1u8, 255]);
    assert!(row != column);
    let panic = catch_unwind(|| &row + &column).unwrap_err();
    println!("{}", panic.downcast_ref::<String>().unwrap());
}
