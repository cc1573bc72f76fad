//! Flat little-endian memory.

use crate::Result;

pub struct Memory(pub Vec<u8>);

impl Memory {
    pub fn bytes(&mut self, address: u64, size: u64) -> Result<&mut [u8]> {
        let rest = self.0.get_mut(address as usize..);
        rest.and_then(|rest| rest.get_mut(..size as usize))
            .ok_or_else(|| format!("there is no memory at {address:#x}").into())
    }

    pub fn load(&mut self, address: u64, size: u64) -> Result<u64> {
        let mut bytes = [0; 8];
        bytes[..size as usize].copy_from_slice(self.bytes(address, size)?);
        Ok(u64::from_le_bytes(bytes))
    }

    pub fn store(&mut self, address: u64, size: u64, value: u64) -> Result<()> {
        self.write(address, &value.to_le_bytes()[..size as usize])
    }

    pub fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.bytes(address, bytes.len() as u64)?
            .copy_from_slice(bytes);
        Ok(())
    }
}
