# The mistake: "tcp" appears twice in one map.
web:
  ingress:
    tcp:
      port: 443
      from: 0.0.0.0/0
    udp:
      port: 53
      from: 10.0.0.0/8
    tcp:
      port: 22
      from: 10.0.0.0/8
