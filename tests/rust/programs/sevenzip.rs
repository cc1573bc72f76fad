//! Lists an archive and extracts it to a folder: `sevenzip 7z.so ARCHIVE FOLDER`.
#![deny(warnings)]
use api::*;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

fn failed(_: std::io::Error) -> Error {
    HRESULT::E_FAIL.into()
}

/// The `Arc` counts the streams that are alive.
struct Stream(File, #[allow(dead_code)] Arc<()>);

impl ISequentialInStream_Impl for Stream {
    fn Read(&self, data: &mut [u8]) -> Result<u32> {
        Ok((&self.0).read(data).map_err(failed)? as u32)
    }
}

impl IInStream_Impl for Stream {
    fn Seek(&self, offset: i64, origin: SeekOrigin) -> Result<u64> {
        let place = match origin {
            STREAM_SEEK_SET => SeekFrom::Start(offset as u64),
            STREAM_SEEK_CUR => SeekFrom::Current(offset),
            _ => SeekFrom::End(offset),
        };
        (&self.0).seek(place).map_err(failed)
    }
}

impl ISequentialOutStream_Impl for Stream {
    fn Write(&self, data: &[u8]) -> Result<u32> {
        Ok((&self.0).write(data).map_err(failed)? as u32)
    }
}

#[derive(Default)]
struct Extractor {
    /// Nothing for a folder.
    paths: Vec<Option<PathBuf>>,
    live: Arc<()>,
    total: Arc<Mutex<u64>>,
    outcomes: Arc<Mutex<Vec<OperationResult>>>,
}

impl IProgress_Impl for Extractor {
    fn SetTotal(&self, total: u64) -> Result<HRESULT> {
        *self.total.lock().unwrap() = total;
        Ok(HRESULT::S_OK)
    }
    fn SetCompleted(&self, _: Option<&u64>) -> Result<HRESULT> {
        Ok(HRESULT::S_OK)
    }
}

impl IArchiveExtractCallback_Impl for Extractor {
    fn GetStream(&self, index: u32, _: AskMode) -> Result<Option<ISequentialOutStream>> {
        let Some(path) = &self.paths[index as usize] else { return Ok(None) };
        fs::create_dir_all(path.parent().unwrap()).map_err(failed)?;
        Ok(Some(implement(Stream(File::create(path).map_err(failed)?, self.live.clone()))))
    }
    fn PrepareOperation(&self, _: AskMode) -> Result<HRESULT> {
        Ok(HRESULT::S_OK)
    }
    fn SetOperationResult(&self, outcome: OperationResult) -> Result<HRESULT> {
        self.outcomes.lock().unwrap().push(outcome);
        Ok(HRESULT::S_OK)
    }
}

fn main() -> Result<()> {
    unsafe { extract() }
}

unsafe fn extract() -> Result<()> {
    let args: Vec<String> = std::env::args().collect();
    runtime::LIBRARY.load_from(&args[1]).unwrap();
    let mut extractor = Extractor::default();
    let (live, total, outcomes) = (extractor.live.clone(), extractor.total.clone(), extractor.outcomes.clone());
    let open = |path: &str| implement::<IInStream, _>(Stream(File::open(path).unwrap(), live.clone()));

    let archive: IInArchive = CreateObject(&CLSID_Format7z)?;
    assert_eq!(archive.Open(&open(&args[1]), Some(&0), None)?, HRESULT::S_FALSE);
    assert_eq!(archive.Open(&open(&args[2]), Some(&0), None)?, HRESULT::S_OK);
    let indices: Vec<u32> = (0..archive.GetNumberOfItems()?).collect();
    for &index in &indices {
        let mut path = archive.GetProperty(index, kpidPath)?;
        let name = Text::from_ptr(path.value.bstrVal).unwrap().to_string();
        VariantClear(&mut path)?;
        println!("{name} {}", archive.GetProperty(index, kpidSize)?.value.uhVal);
        let is_file = archive.GetProperty(index, kpidIsDir)?.value.boolVal == 0;
        extractor.paths.push(is_file.then(|| PathBuf::from(&args[3]).join(name)));
    }
    archive.Extract(&indices, 0, &implement(extractor))?;
    drop(archive);
    assert_eq!(*outcomes.lock().unwrap(), vec![kOK; indices.len()]);
    println!("{} bytes, {} objects left", total.lock().unwrap(), Arc::strong_count(&live) - 1);
    Ok(())
}
