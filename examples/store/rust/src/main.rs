#![forbid(unsafe_code)]

fn main() -> Result<(), store::StoreError> {
    let db = store::Store::open(c"fruit.db")?;
    db.put(c"pear", b"green")?;
    db.put(c"apple", b"red")?;
    db.each(|key| {
        println!("each: {}", key.to_string_lossy());
        0
    })?;

    let cursor = db.cursor()?;
    while let Some(key) = cursor.next() {
        println!("cursor: {key}");
    }

    if let Err(error) = db.put(c"melon", &vec![0; 1 << 20]) {
        println!("melon: {}", error.message());
    }
    Ok(())
}
