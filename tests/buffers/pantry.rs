use api::*;
use std::ffi::CStr;
use std::panic::catch_unwind;

fn records() {
    assert_eq!(unsafe { options_are_defaults(&Options::default()) }, 1);
    let mut label = Label::default();
    unsafe { label_fill(&mut label) };
    assert_eq!(label.name_text(), "12345678");
    assert_eq!(label.wide_text(), "αβγδ");
    assert_eq!(label.set_name_text("abcdefgh"), Err(runtime::TextError::TooLong));
    assert_eq!(label.set_wide_text("😀😀"), Err(runtime::TextError::TooLong));
    assert_eq!(label.set_name_text("a\0b"), Err(runtime::TextError::HasNul));
    assert_eq!(label.name_text(), "12345678");
    label.set_name_text("é").unwrap();
    label.set_wide_text("a😀").unwrap();
    assert_eq!(label.name.map(|unit| unit as u8), *b"\xc3\xa9\0\0\0\0\0\0");
    assert_eq!((label.wide, label.guard as u8), ([97, 0xD83D, 0xDE00, 0], b'!'));
}

#[forbid(unsafe_code)]
fn asking_twice() {
    // The first count, what is added to it, and after how many calls.
    for (count, step, times) in [(0, 0, 0), (3, 0, 0), (2, 1, 1), (1, 2, 3), (5, -3, 1)] {
        let last = count + step * times;
        stock_set(count, step, times);
        let (status, jars) = list_jars();
        assert_eq!(status, DONE);
        assert!(jars.iter().map(|jar| jar.number).eq(0..last));
        stock_set(count, step, times);
        assert!(list_numbers(10).into_iter().eq(10..10 + last));
        stock_set(count, step, times);
        assert_eq!(list_kinds(), (42, vec![KIND_TIN; last as usize]));
        for prefix in [c"", c"is "] {
            stock_set(count, step, times);
            let text = describe(prefix).unwrap().to_string();
            assert_eq!(text, prefix.to_str().unwrap().to_owned() + &"abcdefghij"[..last as usize]);
        }
    }
    stock_set(-1, 0, 0);
    assert_eq!(describe(c""), None);
    assert_eq!(list_jars(), (BROKEN, vec![]));
    stock_set(256, 0, 0);
    assert!(catch_unwind(list_kinds).is_err());
    assert!(catch_unwind(never_enough).is_err());
    assert_eq!(describe_wide(), "h😀");
    assert_eq!(motto(0), "abc");
    assert_eq!(motto(1), "abcdefgh");
    assert_eq!(digest(), [1, 0, 2, 3]);
}

fn given() {
    assert_eq!(make_numbers(4), (DONE, vec![0, 1, 4, 9]));
    assert_eq!(make_numbers(0), (DONE, vec![]));
    assert_eq!(make_bytes(2).unwrap(), b"xx");
    assert_eq!(make_bytes(0), None);
    assert!(catch_unwind(|| make_bytes(-2)).is_err());
    assert_eq!(live_blocks(), 0);
    let words = make_words();
    assert_eq!((words.len(), unsafe { CStr::from_ptr(words[1]) }), (2, c"two"));
    assert_eq!(live_blocks(), 1);
    drop(words);
    assert_eq!(live_blocks(), 0);
    assert_eq!(peek_jars()[0].number, 11);
    let text = peek_text().unwrap();
    assert_eq!((text.units(), &*text), (&b"a\0b"[..], c"a"));
    assert_eq!((row(2), row(0), row(-1)), (Some(vec![-1, 2]), Some(vec![]), None));
    assert_eq!(magic().unwrap(), b"PK\x03\x04");
}

#[forbid(unsafe_code)]
fn descriptors() {
    let (small, large) = (vec![1, 2, 3], vec![100]);
    let pieces = [Piece_Ref::new(&small), Piece_Ref::new(&large)];
    assert_eq!((pieces[0].count, piece_sum_ref(&pieces[0])), (3, 6));
    assert_eq!(pieces_sum_ref(&pieces), 106);
    let mut total = 0;
    batch_sum_ref(&mut Batch_Ref::new(c"ab", &pieces, None, &mut total));
    assert_eq!(total, 108);
    batch_sum_ref(&mut Batch_Ref::new(c"", &pieces, Some(&[2, 3]), &mut total).bias(1000));
    assert_eq!(total, 1312);
    assert!(catch_unwind(|| _ = Batch_Ref::new(c"", &pieces, Some(&[2]), &mut 0)).is_err());
    assert!(catch_unwind(|| _ = Batch_Ref::new(c"", &[pieces[0]; 256], None, &mut 0)).is_err());

    let data = vec![1, 2, 4];
    let mut source = Source_Ref::new(&data);
    assert_eq!(source_read(&mut source), 3);
    assert_eq!((source.at, source.data_done(), source.data_left()), (2, &data[..2], &data[2..]));
    source.set_at(1);
    assert_eq!(source_read(&mut source), 6);
    assert!(catch_unwind(move || { source }.set_at(4)).is_err());
    assert_eq!(source.data(&data[..1]).data_left(), [1]);
}

fn main() {
    records();
    asking_twice();
    given();
    descriptors();
    // The wrapper that takes the plain struct is still there.
    let piece = Piece { values: &5, count: 1 };
    assert_eq!(unsafe { piece_sum(&piece) }, 5);
    println!("done");
}
