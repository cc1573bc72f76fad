use api::*;

fn main() {
    unsafe {
        let no_module = HINSTANCE::default();
        assert!(LoadCursorW(no_module, IDC_ARROW).is_ok());
        assert!(LoadCursorW(no_module, "no such cursor").is_err());
        assert_eq!(FindAtomW(7), 7);

        let key = RegOpenKeyW(HKEY_CURRENT_USER, Some("Software")).1;
        assert_eq!(*RegOpenKeyW(*key, None).1, *key);
        assert_eq!(RegFlushKey(*key).0, 0, "the key is still open");

        let mut status = MEMORYSTATUSEX::default();
        GlobalMemoryStatusEx(&mut status).unwrap();
        // Wine's has no name either, and does nothing.
        FileIconInit(0);
        assert_eq!(seven(), 7);
    }
    println!("agreed");
}
