-- | What the test programs share.
module Check (bytesOf, is) where

import Control.Monad (unless)
import Foreign
import GHC.Stack (HasCallStack)

infix 1 `is`

is :: (HasCallStack, Eq a, Show a) => a -> a -> IO ()
is got wanted = unless (got == wanted) (error (show got ++ " is not " ++ show wanted))

bytesOf :: Storable a => a -> IO [Word8]
bytesOf x = with x (peekArray (sizeOf x) . castPtr)
