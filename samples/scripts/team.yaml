platform:
  member: ana
  member: bo
