# The fix: the rules are a list, and the protocol is a value.
web:
  ingress:
    - protocol: tcp
      port: 443
      from: 0.0.0.0/0
    - protocol: udp
      port: 53
      from: 10.0.0.0/8
    - protocol: tcp
      port: 22
      from: 10.0.0.0/8
