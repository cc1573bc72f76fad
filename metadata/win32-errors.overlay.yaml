# Turns the Win32 calls that return WIN32_ERROR, LSTATUS or NTSTATUS into calls that fail.
format: 1

modules:
  Foundation:
    errors:
      Win32Error:
        doc: A call returned a `WIN32_ERROR` other than `ERROR_SUCCESS`.
        type: WIN32_ERROR
        fails: nonzero
        os_error: true
      NtError:
        doc: A call returned an `NTSTATUS` that is a warning or an error.
        type: NTSTATUS
        fails: negative
        os_error: RtlNtStatusToDosError

edit:
  "*":
    - {where: {returns: [WIN32_ERROR, LSTATUS]}, error: Win32Error}
    - {where: {returns: NTSTATUS}, error: NtError}
  # Other calls give their NTSTATUS, as STATUS_PENDING and STATUS_TIMEOUT are successes too.
  BCrypt*: {where: {returns: NTSTATUS}, status: true}
  # What these return is an answer, and not their own failure.
  GetLastError: {error: false}
  LdapMapErrorToWin32: {error: false}
  SignalObjectAndWait: {error: false}
  WaitFor*: {error: false}
