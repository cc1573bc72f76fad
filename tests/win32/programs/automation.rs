use api::*;
use std::ffi::{c_void, OsString};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

#[link(name = "spy", kind = "raw-dylib")]
extern "C" {
    fn spy_start() -> i32;
    fn spy_object() -> *mut c_void;
    fn spy_live() -> i32;
    fn spy_tag(variant: &VARIANT) -> i32;
    fn spy_bits(variant: &VARIANT) -> i64;
}

type V = Variant<VARIANT>;

unsafe fn invoke(object: &IDispatch, id: i32, mut argument: V) -> Result<V> {
    let rgvarg = argument.as_mut();
    let params = DISPPARAMS { rgvarg, cArgs: 1, ..Default::default() };
    Ok(object.Invoke(id, &GUID::default(), 0, Default::default(), &params)?.0)
}

unsafe fn text() {
    let text = BSTR::new("a\0b\u{1f600}\0");
    assert_eq!((spy_live(), SysStringLen(*text)), (1, 6));
    assert_eq!(text.to_string(), "a\0b\u{1f600}\0");
    assert!(text.clone() == "a\0b\u{1f600}\0" && text != "a");
    assert!(VarBstrFromI4(7, 0, 0).unwrap() == "7");
    let given = VarBstrFromI4(42, 0, 0).unwrap();
    assert_eq!((given.to_string(), spy_live()), ("42".into(), 2));
    SysFreeString(given);
    assert!(BSTR::new("") == "" && BSTR::default().to_text() == "");
    assert_eq!(BSTR::from_units(&[0xd800]).to_string(), "\u{fffd}");
}

unsafe fn values() {
    for (variant, tag, bits, shown) in [
        (V::default(), 0, 0, ""),
        (true.into(), 11, 0xffff, "true"),
        ((-2i8).into(), 16, 0xfe, "-2"),
        (7i16.into(), 2, 7, "7"),
        (7.into(), 3, 7, "7"),
        (7u32.into(), 19, 7, "7"),
        (u64::MAX.into(), 21, -1, "18446744073709551615"),
        (0.1f32.into(), 4, 0.1f32.to_bits().into(), "0.1"),
        (1.5.into(), 5, 1.5f64.to_bits() as i64, "1.5"),
    ] {
        assert_eq!((spy_tag(&variant), spy_bits(&variant)), (tag, bits));
        assert_eq!(variant.to_string(), shown);
    }
    let mut changed = V::from("old");
    VariantChangeType(&mut changed, &V::from("300"), Default::default(), VT_I2).unwrap();
    assert_eq!((spy_live(), i64::try_from(&changed)), (0, Ok(300)));
    assert_eq!(u8::try_from(&changed), Err(CaseError));
    assert_eq!(bool::try_from(&changed), Err(CaseError));
    assert_eq!(f64::try_from(&V::from(i64::MAX - 1)), Err(CaseError));
    assert_eq!(format!("{:?}", V::from("a")), "Variant(VT_BSTR, \"a\")");
    let property = Variant::<PROPVARIANT>::from("b");
    assert_eq!((property.clone().to_string(), spy_live()), ("b".into(), 2));
}

unsafe fn dispatch() {
    let object: IDispatch = std::mem::transmute(spy_object());
    let echo = invoke(&object, 0, "x\0y".into()).unwrap();
    assert_eq!(Text::try_from(&echo).unwrap(), "x\0y");
    assert_eq!((spy_live(), echo.to_object::<IUnknown>()), (2, None));
    let same = invoke(&object, 0, (&object).into()).unwrap();
    assert_eq!((same.tag(), same.to_object()), (VT_DISPATCH, Some(object.clone())));
    assert_eq!(same.to_object::<ITypeInfo>(), None);

    // A program may read the fields, and clear the result or free its text itself.
    let plain = invoke(&object, 1, 42.into()).unwrap().into_raw();
    SysFreeString(plain.Anonymous.Anonymous.Anonymous.bstrVal);
    let mut result = invoke(&object, 1, 42.into()).unwrap();
    assert_eq!(result.Anonymous.Anonymous.vt, VT_BSTR);
    assert_eq!(result.Anonymous.Anonymous.Anonymous.bstrVal.get().to_text(), "42");
    VariantClear(&mut result).unwrap();
    VariantClear(&mut echo.into_raw()).unwrap();

    drop(invoke(&object, 2, V::default()).unwrap_err());
    let mut error = invoke(&object, 2, V::default()).unwrap_err();
    let info: EXCEPINFO_Owned = error.take_result("pExcepInfo").unwrap();
    drop(error);
    assert_eq!((info.bstrDescription.to_string(), spy_live()), ("no such member".into(), 4));
    assert!(format!("{info:?}").contains("bstrSource: \"spy\""));
    SysFreeString(info.bstrSource);

    // A thread that ends frees the text which its error could not take along.
    let before = spy_live();
    let elsewhere = std::thread::spawn(|| {
        let object: IDispatch = std::mem::transmute(spy_object());
        invoke(&object, 2, V::default()).unwrap_err()
    });
    let _error = elsewhere.join().unwrap();
    assert_eq!(spy_live(), before);
}

unsafe fn paths() {
    let units = [0x61, 0xd800, 0xd83d, 0xde00, 0xdfff];
    let odd = PathBuf::from(OsString::from_wide(&units));
    assert_eq!(BSTR::new(&odd).units(), units);
    assert_eq!(SysAllocString(Some(&odd.as_text())).units(), units);
    SetEnvironmentVariableW(&odd, Some(&odd.as_text())).unwrap();
    assert!(std::env::var_os(&odd).unwrap().encode_wide().eq(units));

    let (path, boxed) = (std::env::current_exe().unwrap(), Box::<str>::from("."));
    let name = path.to_str().unwrap().to_string();
    let found = [GetFileAttributesW(&path), GetFileAttributesW(path.as_os_str())];
    assert!(!found.contains(&u32::MAX) && found == [GetFileAttributesW(&name); 2]);
    assert_eq!(GetFileAttributesW(&boxed), GetFileAttributesW(Path::new(".")));
    assert!(Text::from_path("a").is_some() && Text::from_path("\u{e9}").is_none());
    for bad in ["a\0b", "a\0"] {
        assert_eq!(SetEnvironmentVariableW(Path::new(bad), None), Err(Error::INVALID_ARGUMENT));
    }
}

fn main() {
    unsafe {
        assert_eq!(spy_start(), 0);
        for part in [text, values, dispatch, paths] {
            part();
            println!("{}", spy_live());
        }
    }
}
