"""A Haskell and a C program that print the same facts about the same records."""

from bindsmith.model.types import BOOL

#: Set in every bit-field in turn, over bytes that are all 0xA5.
_PATTERN = 0x9E3779B97F4A7C15F39CC0605CEDC835

_HASKELL = """\
{-# LANGUAGE ScopedTypeVariables #-}
{-# OPTIONS_GHC -w #-}
import Check
import Foreign
import GHC.Foreign (withCStringLen)
import System.IO (utf8)
import System.IO.Unsafe (unsafePerformIO)
%s

utf8Of :: String -> [Word8]
utf8Of text = unsafePerformIO (withCStringLen utf8 text (\\(p, n) -> peekArray n (castPtr p)))

extent :: forall a. (Storable a, Eq a, Show a) => String -> Ptr a -> IO ()
extent name _ = do
  let size = sizeOf (undefined :: a)
  putStrLn (unwords [name, show size, show (alignment (undefined :: a))])
  -- Small bytes, so that no float is a NaN.
  x :: a <- withArray (take size (cycle [1 .. 61 :: Word8])) (peek . castPtr)
  with x peek >>= (`is` x)

offset :: String -> (Ptr a -> Ptr b) -> IO ()
offset name member = putStrLn (unwords [name, show (minusPtr (member nullPtr) nullPtr)])

bits :: forall a b. (Storable a, Storable b)
  => String -> (Ptr a -> IO b) -> (Ptr a -> b -> IO ()) -> [Word8] -> IO ()
bits name get put given = alloca $ \\p -> do
  let size = sizeOf (undefined :: a)
  fillBytes p 0xA5 size
  withArray given (peek . castPtr) >>= put p
  stored :: [Word8] <- peekArray size (castPtr p)
  loaded <- get p >>= bytesOf
  putStrLn (unwords (name : map show (stored ++ loaded)))

main :: IO ()
main = do
%s
"""
_C = """\
#include <stddef.h>
#include <stdio.h>
#include <string.h>
%s
static void dump_(const void *p, size_t n) {
    for (size_t i = 0; i < n; i++) printf(" %%d", ((const unsigned char *)p)[i]);
}
int main(void) {
%s
}
"""


class Comparison:
    def __init__(self):
        self._haskell, self._c = [], []

    def record(self, label, haskell, c):
        self._haskell.append(f'extent "{label}" (nullPtr :: Ptr {haskell})')
        self._c.append(f'printf("{label} %zu %zu\\n", sizeof({c}), _Alignof({c}));')

    def offset(self, label, haskell, c_record, field):
        self._haskell.append(f'offset "{label}" {haskell}')
        self._c.append(f'printf("{label} %zu\\n", offsetof({c_record}, {field.name}));')

    def bits(self, label, haskell, c_record, field, c_type):
        given = list((0 if field.type == BOOL else _PATTERN).to_bytes(16, "little"))
        self._haskell.append(f"bits \"{label}\" {haskell}'peek {haskell}'poke {given}")
        self._c.append(
            f"{{ {c_record} r; {c_type} v; memset(&r, 0xA5, sizeof r);"
            f" memcpy(&v, (unsigned char[]){{{str(given)[1:-1]}}}, sizeof v);"
            f' r.{field.name} = v; v = r.{field.name}; printf("{label}");'
            ' dump_(&r, sizeof r); dump_(&v, sizeof v); puts(""); }'
        )

    def value(self, label, haskell, c):
        """The bytes of a constant or an enumerator."""
        self._haskell.append(
            f'bytesOf {haskell} >>= putStrLn . unwords . ("{label}" :) . map show'
        )
        self._c.append(
            f'{{ __auto_type v = {c}; printf("{label}"); dump_(&v, sizeof v); puts(""); }}'
        )

    def text(self, label, haskell, c, constant):
        """The code units of a string, with its NUL."""
        units = f"map fromEnum {haskell}"
        if isinstance(constant.value, str) and str(constant.type) == "const char*":
            units = f"utf8Of {haskell}"
        self._haskell.append(
            f'putStrLn (unwords ("{label}" : map show ({units} ++ [0])))'
        )
        self._c.append(
            f'printf("{label}"); for (size_t i = 0; i < sizeof({c}) / sizeof(*{c}); i++)'
            f' printf(" %u", sizeof(*{c}) == 1 ? {c}[i] & 255 : {c}[i]); puts("");'
        )

    def haskell(self, imports):
        return _HASKELL % (imports, "\n".join(f"  {line}" for line in self._haskell))

    def c(self, declarations):
        return _C % (declarations, "\n".join(self._c))
