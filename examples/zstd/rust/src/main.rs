//! Compresses standard input to standard output, or with `-d` decompresses it.
#![forbid(unsafe_code)]

use std::error::Error;
use std::io::{stdin, stdout, Read, Write};
use std::process::ExitCode;

use zstd::{Compressor, Decompressor, ZSTD_e_continue, ZSTD_e_end};
use zstd::{ZSTD_inBuffer_Ref, ZSTD_outBuffer_Ref};

const CHUNK: usize = 16 * 1024;

fn compress() -> Result<(), Box<dyn Error>> {
    let context = Compressor::createCCtx().ok_or("out of memory")?;
    let (mut chunk, mut room) = (vec![0; CHUNK], vec![0; CHUNK]);
    loop {
        let size = stdin().read(&mut chunk)?;
        let mode = if size == 0 {
            ZSTD_e_end
        } else {
            ZSTD_e_continue
        };
        let mut input = ZSTD_inBuffer_Ref::new(&chunk[..size]);
        loop {
            let mut output = ZSTD_outBuffer_Ref::new(&mut room);
            let pending = context.compressStream2(&mut output, &mut input, mode)?;
            stdout().write_all(output.dst_done())?;
            if size == 0 && pending == 0 {
                return Ok(());
            }
            if size > 0 && input.src_left().is_empty() {
                break;
            }
        }
    }
}

fn decompress() -> Result<(), Box<dyn Error>> {
    let context = Decompressor::createDCtx().ok_or("out of memory")?;
    let (mut chunk, mut room, mut pending) = (vec![0; CHUNK], vec![0; CHUNK], 0);
    while let size @ 1.. = stdin().read(&mut chunk)? {
        let mut input = ZSTD_inBuffer_Ref::new(&chunk[..size]);
        // zstd takes a frame's last byte only once it has given all of the frame.
        while !input.src_left().is_empty() {
            let mut output = ZSTD_outBuffer_Ref::new(&mut room);
            pending = context.decompressStream(&mut output, &mut input)?;
            stdout().write_all(output.dst_done())?;
        }
    }
    match pending {
        0 => Ok(()),
        _ => Err("the input ends within a frame".into()),
    }
}

fn main() -> ExitCode {
    let is_reversed = std::env::args().any(|argument| argument == "-d");
    let result = if is_reversed {
        decompress()
    } else {
        compress()
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
