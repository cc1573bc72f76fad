use api::*;

fn main() {
    #[cfg(windows)]
    println!("length {}", length("hé"));
    #[cfg(not(windows))]
    println!("length {}", length(c"hé"));
    let mut units = [0; 3];
    fill(&mut units);
    println!("fill {units:?}");
    println!("title {} {}", title().unwrap(), released());
    println!("numbers {} {}", fetch(), word());
    #[cfg(windows)]
    let (mut block, failed) = ([0; 5], fail().is_err());
    #[cfg(not(windows))]
    let (mut block, failed) = ([0; 2], fail() != 0x80004005);
    mark(&mut block);
    println!("mark {block:?}");
    println!("error {}", u8::from(failed));
    println!("entry {} {}", size_of::<Entry>(), entry_size());
    let open = (door_open(), gate_open());
    println!("label {} {}", label().unwrap(), released());
    drop(open);
    println!("closed {}", released());
    println!("counted {:?}", count_up(3).unwrap());
    println!("constants {} {}", FATAL.0, trip_length(START));
    println!("ones {YES:?} {ONE:?}");
}
