platform:
  members:
    - ana
    - bo
