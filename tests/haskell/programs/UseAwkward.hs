{-# OPTIONS_GHC -Wno-deprecations #-}

-- | Spells out what the naming rule makes of awkward.yaml.
module Main (main) where

import Awkward_2_api hiding (False, True)
import qualified Awkward_2_api.First.Part.Sign as Sign
import qualified Awkward_2_api.First.Part.Truth_ as Truth
import Awkward_2_api.Second ()
import Check
import Foreign
import Foreign.C

main :: IO ()
main = do
  (Lower_, Lower, C_hidden, Shaded) `is` (1, 2, -128, 3)
  CArray_ `is` bit 127 + 1
  TEXT `is` "it's /* ??/ \SOH1 \\"
  (isNegativeZero MINUS_ZERO, isNaN NOT_A_NUMBER) `is` (True, True)
  bytesOf TINY >>= (`is` [1, 0, 0, 0, 0, 0, 0, 0])
  bytesOf LARGEST >>= (`is` [0xff, 0xff, 0x7f, 0x7f])
  castFunPtrToPtr IGNORE `is` (plusPtr nullPtr 1 :: Ptr ())
  let CArray pointers = WORDS
  mapM peekCAString pointers >>= (`is` ["one", "zw\195\182"])
  (WIDTH, SIGN_ANY, Sign.Own) `is` (8, Sign 7, Sign 1)
  [Truth.False, Truth.True, Truth, Truth__3, Truth.Shaded] `is` map Truth_ [0 .. 4]
  (Word32, sizeOf (TYPES 0)) `is` (Types (-1), 4)
  show (FINITE_TOP <> FINITE_BOTH) `is` "FiniteBits_ (-125)"
  (mempty :: Nothing) `is` NothingBits 0
  (sizeOf (0 :: Bool_), sizeOf (0 :: Word8_), sizeOf Empty) `is` (4, 2, 0)
  zeroed {data_where = 1, data__ = 2} `is` Data 1 2 0
  point__peer (Point_ nullPtr nullFunPtr) `is` (nullPtr :: Ptr Point)
  overlap_low (overlap_all'set 0xfc zeroed) `is` -4
  overlap_all (overlap_low'set (-1) zeroed) `is` 7
  sequence [import__ 0, import_, import___, wrapper, zeroed_, stat_size] >>= (`is` [1 .. 6])
  stat_size_ (Stat 9) `is` 9
  withArray [1, 2, 3] last_of >>= (`is` 3)
  narrow (-2) 40 1 1.5 >>= (`is` -84)
  mapM clamp [-5, 5] >>= (`is` [0, 5])
  again <- again'wrap (\(Sign sign) (Owner owner) -> pure (FiniteBits_ (fromIntegral sign - fromIntegral owner)))
  again'call again (Sign 1) (Owner 129) >>= (`is` FINITE_TOP)
  putStrLn "ok"
