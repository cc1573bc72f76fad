module Main (main) where

import Control.Exception (bracket, bracket_)
import Control.Monad (unless)
import Foreign
import Foreign.C
import Text.Printf (printf)
import Zlib

main :: IO ()
main = do
  let original = map (fromIntegral . fromEnum) (concat (replicate 200 "Hello from Haskell. "))
  packed <- deflateAll original
  unpacked <- inflateAll (length original) packed
  unless (unpacked == original) (fail "the text changed")
  checksum <- withArrayLen unpacked (\size bytes -> crc32 0 bytes (fromIntegral size))
  printf "%d bytes -> %d -> %d, CRC-32 %08x\n" (length original) (length packed) (length unpacked) (toInteger checksum)

deflateAll :: [Word8] -> IO [Word8]
deflateAll input = withStream $ \stream ->
  bracket_ (start stream) (deflateEnd stream) $
    withArrayLen input $ \size source -> do
      room <- deflateBound stream (fromIntegral size)
      allocaArray (fromIntegral room) $ \target -> do
        poke (z_stream_s_next_in'ptr stream) source
        poke (z_stream_s_avail_in'ptr stream) (fromIntegral size)
        poke (z_stream_s_next_out'ptr stream) target
        poke (z_stream_s_avail_out'ptr stream) (fromIntegral room)
        deflate stream Z_FINISH >>= expect Z_STREAM_END
        written <- z_stream_s_total_out <$> peek stream
        peekArray (fromIntegral written) target
  where
    -- zlib refuses a stream whose size is not the one that it was compiled with.
    streamSize = fromIntegral (sizeOf (zeroed :: Z_stream))
    start stream = withCString ZLIB_VERSION $ \version ->
      deflateInit_ stream Z_BEST_COMPRESSION version streamSize >>= expect Z_OK

withStream :: (Ptr Z_stream -> IO a) -> IO a
withStream use =
  bracket (alloc_func'wrap allocate) freeHaskellFunPtr $ \zalloc ->
    bracket (free_func'wrap (const free)) freeHaskellFunPtr $ \zfree ->
      with zeroed {z_stream_s_zalloc = zalloc, z_stream_s_zfree = zfree} use
  where
    allocate _ count size = mallocBytes (fromIntegral count * fromIntegral size)

inflateAll :: Int -> [Word8] -> IO [Word8]
inflateAll room input =
  withArrayLen input $ \size source -> allocaArray room $ \target ->
    with (fromIntegral room) $ \written -> do
      uncompress target written source (fromIntegral size) >>= expect Z_OK
      count <- peek written
      peekArray (fromIntegral count) target

expect :: Int32 -> Int32 -> IO ()
expect wanted status = unless (status == wanted) (zError status >>= peekCString >>= fail)
