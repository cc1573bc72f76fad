//! Uses files, a callback, the registry and streams, and prints what it saw.
#![deny(warnings)]
#![allow(unexpected_cfgs)]
use api::*;
use std::sync::{Arc, Mutex};

unsafe fn files() -> Result<()> {
    // In win32json, `Const` is said of the parameter and not of its type.
    let _: unsafe extern "system" fn(*const u16) -> BOOL = raw::DeleteFileW;
    let name = "grün 😀.txt";
    let open = |access, how| CreateFileW(name, access, FILE_SHARE_NONE, None, how, FILE_ATTRIBUTE_NORMAL, HANDLE(0));
    let file = open(FILE_GENERIC_WRITE, CREATE_ALWAYS)?;
    assert_eq!(WriteFile(*file, Some(b"written"), None)?, 7);
    println!("while open: {:?}", open(FILE_GENERIC_READ, OPEN_EXISTING).unwrap_err().raw_os_error());
    drop(file);
    let (file, mut buffer) = (open(FILE_GENERIC_READ, OPEN_EXISTING)?, [0; 64]);
    let length = ReadFile(*file, Some(&mut buffer), None)? as usize;
    CloseHandle(file)?;
    assert_eq!(std::fs::read(name).unwrap(), buffer[..length]);
    println!("read: {}", String::from_utf8_lossy(&buffer[..length]));
    DeleteFileW(name)?;
    let error = DeleteFileW(name).unwrap_err();
    println!("deleted: {error} {}", error.code());
    Ok(())
}

unsafe extern "system" fn note_locale(name: PWSTR, _: u32, names: LPARAM) -> BOOL {
    (*(names as *mut Vec<String>)).push(Text::from_ptr(name).unwrap().to_string());
    1
}

unsafe fn callback() -> Result<()> {
    let mut names: Vec<String> = Vec::new();
    EnumSystemLocalesEx(Some(note_locale), 0, &raw mut names as LPARAM, std::ptr::null_mut())?;
    println!("locales: {}", names.iter().any(|name| name == "de-DE"));
    Ok(())
}

unsafe fn registry() {
    let path = r"Software\BindsmithRust";
    let (status, key, _) = RegCreateKeyExW(HKEY_CURRENT_USER, path, None, REG_OPTION_VOLATILE, KEY_ALL_ACCESS, None);
    assert_eq!((status, RegSetValueExW(*key, Some("v"), REG_BINARY, Some(&[1, 2, 3]))), (NO_ERROR, NO_ERROR));
    let mut data = [0; 8];
    let (status, kind, length) = RegQueryValueExW(*key, Some("v"), Some(&mut data));
    println!("registry: {} {kind:?} {:?}", status.0, &data[..length as usize]);
    let closed = *key;
    drop(key);
    assert_eq!(RegQueryValueExW(closed, Some("v"), None).0, ERROR_INVALID_HANDLE);
    assert_eq!(RegDeleteKeyW(HKEY_CURRENT_USER, path), NO_ERROR);
}

struct Sink(Mutex<Vec<u8>>);

impl ISequentialStream_Impl for Sink {
    fn Write(&self, bytes: &[u8]) -> Result<(HRESULT, u32)> {
        assert_ne!(bytes, b"poison");
        self.0.lock().unwrap().extend(bytes);
        Ok((HRESULT::S_OK, bytes.len() as u32))
    }
}

impl IStream_Impl for Sink {}

unsafe fn copy(bytes: &[u8], sink: &IStream) -> Result<u64> {
    let source = CreateStreamOnHGlobal(0, 1)?;
    source.Write(bytes)?;
    source.Seek(LARGE_INTEGER { QuadPart: 0 }, STREAM_SEEK_SET)?;
    Ok(source.CopyTo(sink, ULARGE_INTEGER { QuadPart: bytes.len() as u64 })?.1.QuadPart)
}

unsafe fn streams() -> Result<()> {
    let bytes: Vec<u8> = (0..100_000_u32).map(|number| (number % 251) as u8).collect();
    let value = Arc::new(Sink(Mutex::default()));
    let sink: IStream = implement_shared(value.clone());
    println!("copied: {} {}", copy(&bytes, &sink)?, *value.0.lock().unwrap() == bytes);
    println!("panicked: {:?}", copy(b"poison", &sink).unwrap_err().code());

    use windows::core::Interface;
    use windows::Win32::System::Com as theirs;
    value.0.lock().unwrap().clear();
    let their_sink = theirs::IStream::from_raw(sink.into_raw());
    their_sink.Write(b"theirs".as_ptr().cast(), 6, None).unwrap();
    let their_unknown: windows::core::IUnknown = their_sink.cast().unwrap();
    let ours: IStream = IUnknown::from_raw(their_unknown.into_raw()).cast()?;
    IStream::from_raw_borrowed(&their_sink.as_raw()).unwrap().Write(b", ours")?;
    drop((ours, their_sink));
    println!("windows crate: {}", String::from_utf8_lossy(&value.0.lock().unwrap()));
    println!("owners: {}", Arc::strong_count(&value));
    println!("named: {:?} {}", E_CHANGED_STATE, Error::from(HRESULT(0x8007_0002_u32 as i32)));
    Ok(())
}

fn main() -> Result<()> {
    #[cfg(feature = "dynamic")]
    assert!(raw::optional::ReadFile().is_some());
    unsafe {
        files()?;
        callback()?;
        registry();
        streams()
    }
}
