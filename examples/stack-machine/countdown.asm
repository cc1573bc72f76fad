; Counts down from 3.
        PushSmall 3
again:  Duplicate
        Print Newline
        PushSmall 1
        Subtract
        Duplicate
        PushSmall 0
        JumpIf Greater again
        Say "Lift-off"
        Halt
