// Runs kernels on samples, and writes the results. See samples.py for the files' layout.
// It is compiled inside the example crate's source, with a call of `run` for each kernel.

use std::{env, fs, mem::size_of, mem::size_of_val};

const SCALAR: usize = 3;

struct Session {
    samples: Vec<u8>,
    count: usize,
    results: Vec<u8>,
}

impl Session {
    fn operand<T: Element>(&self, side: usize) -> Tensor<T> {
        let start = 8 * self.count * (2 * T::TYPE as usize + side);
        let bytes = self.samples[start..][..self.count * size_of::<T>()].chunks(size_of::<T>());
        let read = |one: &[u8]| unsafe { one.as_ptr().cast::<T>().read_unaligned() };
        Tensor::from(bytes.map(read).collect::<Vec<T>>())
    }

    fn record<T: Element>(&mut self, key: [u8; 3], outputs: [Result<Tensor<T>, Mismatch>; 3]) {
        self.results.extend([key[0], key[1], key[2], T::TYPE as u8, 3]);
        for output in outputs {
            let data = &output.ok().unwrap().data[..];
            let bytes = unsafe { slice::from_raw_parts(data.as_ptr().cast::<u8>(), size_of_val(data)) };
            self.results.extend_from_slice(bytes);
        }
    }

    fn run<K: Kernel>(&mut self) {
        let (a, b) = (self.operand::<K::Left>(0), self.operand::<K::Right>(1));
        let outputs = [
            dispatch::<K>(Operand::Borrowed(&a), Operand::Borrowed(&b)),
            dispatch::<K>(Operand::Borrowed(&a), Operand::Scalar(b.data[SCALAR])),
            dispatch::<K>(Operand::Scalar(a.data[SCALAR]), Operand::Borrowed(&b)),
        ];
        self.record([K::OPERATOR as u8, K::Left::TYPE as u8, K::Right::TYPE as u8], outputs);
    }
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let mut session = Session {
        samples: fs::read(&arguments[1]).unwrap(),
        count: arguments[3].parse().unwrap(),
        results: Vec::new(),
    };
    run_all(&mut session);
    fs::write(&arguments[2], session.results).unwrap();
}
