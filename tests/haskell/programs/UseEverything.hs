{-# LANGUAGE DataKinds #-}
{-# OPTIONS_GHC -Wno-deprecations #-}

-- | Calls tests/python/native/everything.c, which declares the same API by hand.
module Main (main) where

import Check
import Control.Exception (IOException, try)
import Data.Either (isLeft)
import Data.IORef
import Everything hiding (sum)
import qualified Everything
import Everything.Switch
import Foreign
import Foreign.C

foreign import ccall layouts :: IO CString
foreign import ccall hits :: IO Int32
foreign import ccall fill_lamp :: Ptr Lamp -> CInt -> CInt -> CInt -> CInt -> IO ()
foreign import ccall read_lamp :: Ptr Lamp -> Ptr CInt -> IO ()

main :: IO ()
main = constants >> enums >> records >> unions >> calls >> sameLayouts >> putStrLn "ok"

constants :: IO ()
constants = do
  (LIMIT, LOWEST, ALL_BITS, TENTH, ENABLED) `is` (4096, minBound, maxBound, 0.1, 1)
  isInfinite ENDLESS `is` True
  (GREETING, NOT_UTF8) `is` ("grün \"quoted\" back\\slash\n", [255, 0, 254])
  (WIDE, UTF16) `is` ("wide", "a😀")
  show CLASS_ID `is` "0c2f6e8d-7d3a-4f60-9a41-5b1e0c527b13"
  bytesOf CLASS_ID >>= (`is` [0x8d, 0x6e, 0x2f, 0x0c, 0x3a, 0x7d, 0x60, 0x4f, 0x9a, 0x41, 0x5b, 0x1e, 0x0c, 0x52, 0x7b, 0x13])
  fromIntegral E_TOO_BIG `is` (0x80040201 :: Word32)
  [() | NO_WINDOW <- [nullPtr, plusPtr nullPtr (-1)]] `is` [()]
  map file'isInvalid [NO_FILE, File 0, File 3] `is` [True, True, False]
  pen'upcast (Pen NO_WINDOW) `is` Object NO_WINDOW
  (USUAL_GEAR, key_id TITLE_KEY) `is` (GEAR_DRIVE, 2)

enums :: IO ()
enums = do
  show [GEAR_REVERSE, GEAR_FORWARD] `is` "[GEAR_REVERSE,GEAR_DRIVE]"
  show (Just (Gear (-7))) `is` "Just (Gear (-7))"
  (GEAR_REVERSE < GEAR_PARK, sizeOf ON, ON) `is` (True, 1, Switch 1)
  ACCESS_READ <> ACCESS_TOP `is` AccessBits 0x80000001
  show [mempty, ACCESS_READ <> ACCESS_TOP] `is` "[ACCESS_NONE,ACCESS_READ <> ACCESS_TOP]"
  show (Just (AccessBits 6), AccessBits 4) `is` "(Just (ACCESS_WRITE <> AccessBits 4),AccessBits 4)"
  (countLeadingZeros ACCESS_WRITE, complement ACCESS_READ .&. ACCESS_READ) `is` (30, mempty)

records :: IO ()
records = do
  with zeroed $ \lamp -> allocaArray 4 $ \out -> do
    fill_lamp lamp 13 (-65536) 1 1
    peek lamp >>= (`is` Lamp 5 (-65536) 1 GEAR_DRIVE 0)
    poke lamp (Lamp 10 65535 0 GEAR_REVERSE 9)
    lamp_lit'poke lamp 1
    read_lamp lamp out
    peekArray 4 out >>= (`is` [2, 65535, 1, -1])
    peek (lamp_room'ptr lamp) >>= (`is` 9)
  let wide = zeroed {wide_huge = -2 ^ (100 :: Int), wide_lanes = CVector [1, 2, 3, 4]}
  with wide peek >>= (`is` wide)
  with (CArray [1] :: CArray 3 Word8) peek >>= (`is` CArray [1, 0, 0])
  overflow <- try (bytesOf (CArray [1 ..] :: Digest))
  isLeft (overflow :: Either IOException [Word8]) `is` True

unions :: IO ()
unions = do
  let one = number_real'set 1 zeroed
  number_whole one `is` 0x3ff0000000000000
  number_bytes one `is` CArray [0, 0, 0, 0, 0, 0, 0xf0, 0x3f]
  let ones = event_payload_raw'set maxBound zeroed
  event_payload_raw (event_payload_motion'set (Event_payload_motion 1 2) ones) `is` 0xffffffff00020001

calls :: IO ()
calls = do
  withCString "abc" (`open_file` (ACCESS_READ <> ACCESS_WRITE)) >>= (`is` File 303)
  withArray [maxBound, 2] (Everything.sum 2) >>= (`is` 2147483649)
  swap (Pair 1 2) >>= (`is` Pair 2 1)
  peek hit_count >>= (`is` 7)
  poke hit_count 8 >> hits >>= (`is` 8)
  peekCString banner >>= (`is` "hello")
  seen <- newIORef []
  visit <- visitor'wrap (\_ depth -> modifyIORef seen (depth :) >> pure (fromBool (depth < 9)))
  with zeroed $ \second -> with zeroed {node_next = second} (`walk` visit)
  visitor'call visit nullPtr 9 >>= (`is` 0)
  readIORef seen >>= (`is` [9, 1, 0])
  freeHaskellFunPtr visit

sameLayouts :: IO ()
sameLayouts = do
  fromC <- layouts >>= peekCString
  lines fromC `is` concat
    [ record "Key" [("id", at key_id'ptr)] (zeroed :: Key)
    , record "Event"
        [ ("dy", at (event_payload_motion_dy'ptr . event_payload_motion'ptr . event_payload'ptr))
        , ("raw", at (event_payload_raw'ptr . event_payload'ptr))
        , ("pressed", at event_pressed'ptr)
        ] (zeroed :: Event)
    , record "Lamp" [("room", at lamp_room'ptr)] (zeroed :: Lamp)
    , record "Wire" [("stamp", at wire_stamp'ptr), ("where", at wire_where'ptr)] (zeroed :: Wire)
    , record "Slot" [("address", at slot_address'ptr)] (zeroed :: Slot)
    , record "Lane" [("word", at lane_word'ptr)] (zeroed :: Lane)
    , record "Portable"
        [("wide", at portable_wide'ptr), ("number", at portable_number'ptr), ("grid", at portable_grid'ptr)]
        (zeroed :: Portable)
    , record "Wide"
        [ ("precise", at wide_precise'ptr), ("huge", at wide_huge'ptr), ("wave", at wide_wave'ptr)
        , ("lanes", at wide_lanes'ptr), ("rest", at wide_rest'ptr)
        ] (zeroed :: Wide)
    , record "Message" [("text", at message_text'ptr)] (zeroed :: Message)
    , record "Node" [("visit", at node_visit'ptr)] (zeroed :: Node)
    ]
  where
    at member = minusPtr (member nullPtr) nullPtr
    record name members x =
      [unwords [name, what, show n] | (what, n) <- ("size", sizeOf x) : ("align", alignment x) : members]
