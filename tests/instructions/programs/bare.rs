//! A verdict for each module, from the crate without `alloc`.

mod common;

fn main() {
    for bytes in common::modules() {
        let module = isa::Module::from_bytes(&bytes);
        let mut table = vec![0xffff; 1 << 16];
        let with_table = module.and_then(|m| common::digest(m.instructions_with(&mut table)));
        let with_none = module.and_then(|m| common::digest(m.instructions_with(&mut [])));
        let with_own = module.and_then(|m| common::digest(m.instructions()));
        println!(
            "{}",
            [with_table, with_none, with_own]
                .map(common::verdict)
                .join(";")
        );
    }
}
