import Data.Complex (Complex)
import Data.Proxy (Proxy (..))
import Foreign
import Foreign.C.Types
import GHC.Ptr (Ptr (..))
import GHC.TypeLits (KnownNat, Nat, natVal)
import Prelude
import System.IO.Unsafe (unsafePerformIO)
import Text.Printf (printf)

-- | An array of @n@ elements. Storing fewer fills it with zeros; storing more fails.
newtype CArray (n :: Nat) a = CArray [a]
  deriving stock (Eq, Show)

instance (KnownNat n, Storable a) => Storable (CArray n a) where
  sizeOf _ = fromInteger (natVal (Proxy :: Proxy n)) * sizeOf (undefined :: a)
  alignment _ = alignment (undefined :: a)
  peek p = CArray <$> peekArray (fromInteger (natVal (Proxy :: Proxy n))) (castPtr p)
  poke p (CArray xs) = pokeExactly (fromInteger (natVal (Proxy :: Proxy n))) (castPtr p) xs

-- | A SIMD vector of @n@ lanes.
newtype CVector (n :: Nat) a = CVector [a]
  deriving stock (Eq, Show)

instance (KnownNat n, Storable a) => Storable (CVector n a) where
  sizeOf _ = sizeOf (undefined :: CArray n a)
  alignment = vectorAlignment . sizeOf
  peek p = (\(CArray xs :: CArray n a) -> CVector xs) <$> peek (castPtr p)
  poke p (CVector xs) = poke (castPtr p) (CArray xs :: CArray n a)

-- | A GUID, in the order that it is written: the last two groups make one number.
data CGuid = CGuid Word32 Word16 Word16 Word64
  deriving stock (Eq, Ord)

instance Show CGuid where
  show (CGuid a b c d) = printf "%08x-%04x-%04x-%04x-%012x" a b c (shiftR d 48) (d .&. 0xffffffffffff)

instance Storable CGuid where
  sizeOf _ = 16
  alignment _ = 4
  peek p = CGuid <$> peekByteOff p 0 <*> peekByteOff p 4 <*> peekByteOff p 6 <*> (byteSwap64 <$> peekByteOff p 8)
  poke p (CGuid a b c d) = pokeByteOff p 0 a >> pokeByteOff p 4 b >> pokeByteOff p 6 c >> pokeByteOff p 8 (byteSwap64 d)

-- | The bytes of a @long double@.
newtype CLongDouble = CLongDouble [Word8]
  deriving stock (Eq, Show)

instance Storable CLongDouble where
  sizeOf _ = fst longDoubleExtent
  alignment _ = snd longDoubleExtent
  peek p = CLongDouble <$> peekBytes (sizeOf (CLongDouble [])) p
  poke p x@(CLongDouble bytes) = pokeBytes (sizeOf x) p bytes

-- | The bytes of a @va_list@.
newtype CVaList = CVaList [Word8]
  deriving stock (Eq, Show)

instance Storable CVaList where
  sizeOf _ = vaListWords * sizeOf nullPtr
  alignment _ = alignment nullPtr
  peek p = CVaList <$> peekBytes (sizeOf (CVaList [])) p
  poke p x@(CVaList bytes) = pokeBytes (sizeOf x) p bytes

-- | A 128-bit integer. Arithmetic is unbounded, and storing keeps the low 128 bits.
newtype Int128 = Int128 Integer
  deriving newtype (Eq, Ord, Show, Num, Real, Enum, Integral, Bits)

instance FiniteBits Int128 where
  finiteBitSize _ = 128

instance Storable Int128 where
  sizeOf _ = 16
  alignment _ = 16
  peek p = Int128 . signExtend 128 <$> peekNumber 16 p
  poke p (Int128 n) = pokeNumber 16 p n

-- | A 128-bit integer. Arithmetic is unbounded, and storing keeps the low 128 bits.
newtype Word128 = Word128 Integer
  deriving newtype (Eq, Ord, Show, Num, Real, Enum, Integral, Bits)

instance FiniteBits Word128 where
  finiteBitSize _ = 128

instance Storable Word128 where
  sizeOf _ = 16
  alignment _ = 16
  peek p = Word128 <$> peekNumber 16 p
  poke p (Word128 n) = pokeNumber 16 p n

-- | The value whose bytes are all zero.
zeroed :: Storable a => a
zeroed = unsafePerformIO (withZeros 0 peek)

-- | The same bytes as another type.
reinterpret :: (Storable a, Storable b) => a -> b
reinterpret x = unsafePerformIO (withZeros (sizeOf x) (\p -> poke (castPtr p) x >> peek p))

-- | Runs an action on zeroed memory that holds a value, and at least @least@ bytes.
withZeros :: forall a b. Storable a => Int -> (Ptr a -> IO b) -> IO b
withZeros least use = allocaBytesAligned size (alignment (undefined :: a)) (\p -> fillBytes p 0 size >> use p)
  where size = max least (sizeOf (undefined :: a))

-- | Gives a call a pointer to write its result to, and returns that result.
receive :: Storable a => (Ptr a -> IO ()) -> IO a
receive call = withZeros 0 (\p -> call p >> peek p)

-- | Reads a member of a union.
reading :: Storable u => (Ptr u -> IO a) -> u -> a
reading get union = unsafePerformIO (with union get)

-- | A union with one member written over it.
writing :: Storable u => (Ptr u -> a -> IO ()) -> a -> u -> u
writing put x union = unsafePerformIO (with union (\p -> put p x >> peek p))

address :: Integer -> Ptr a
address = plusPtr nullPtr . fromInteger

infinity, notANumber :: Fractional a => a
infinity = 1 / 0
notANumber = abs (0 / 0)

-- | A bit-field's first bit, from the start of its record, and its width.
data BitField = Signed Int Int | Unsigned Int Int

peekBits :: Storable a => BitField -> Ptr r -> IO a
peekBits field p = do
  let (start, size, low, width) = placeOf field
  stored <- peekNumber size (plusPtr p start)
  let bits = shiftR stored low .&. (bit width - 1)
  pure . reinterpret . Int128 $ case field of
    Signed _ _ -> signExtend width bits
    Unsigned _ _ -> bits

-- | Stores a bit-field. It truncates as C does, and leaves the neighbouring bits alone.
pokeBits :: Storable a => BitField -> Ptr r -> a -> IO ()
pokeBits field p x = do
  let (start, size, low, width) = placeOf field
      mask = shiftL (bit width - 1) low
      Word128 bits = reinterpret x
  stored <- peekNumber size (plusPtr p start)
  pokeNumber size (plusPtr p start) (stored .&. complement mask .|. shiftL bits low .&. mask)

-- | A bit-field's first byte, its number of bytes, its first bit in them, and its width.
placeOf :: BitField -> (Int, Int, Int, Int)
placeOf (Signed first width) = placeOf (Unsigned first width)
placeOf (Unsigned first width) = (start, div (low + width + 7) 8, low, width)
  where (start, low) = divMod first 8

signExtend :: Int -> Integer -> Integer
signExtend width n = if testBit n (width - 1) then n - bit width else n

peekNumber :: Int -> Ptr a -> IO Integer
peekNumber size p = foldr (\byte rest -> toInteger byte .|. shiftL rest 8) 0 <$> peekBytes size p

pokeNumber :: Int -> Ptr a -> Integer -> IO ()
pokeNumber size p n = pokeBytes size p [fromInteger (shiftR n (8 * i)) | i <- [0 .. size - 1]]

peekBytes :: Int -> Ptr a -> IO [Word8]
peekBytes size = peekArray size . castPtr

pokeBytes :: Int -> Ptr a -> [Word8] -> IO ()
pokeBytes size = pokeExactly size . castPtr

pokeExactly :: forall a. Storable a => Int -> Ptr a -> [a] -> IO ()
pokeExactly count p xs
  | null (drop count xs) = fillBytes p 0 (count * sizeOf (undefined :: a)) >> pokeArray p xs
  | otherwise = ioError (userError ("there is room for only " ++ show count ++ " elements"))
