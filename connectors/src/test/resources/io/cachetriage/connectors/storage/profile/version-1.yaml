version: 1
name: 商城 prod
redis: redis://watcher@cache.example:6380/2
mysql: mysql://watcher@db.example:3306/shop
slow-log: /var/log/mysql/slow.log
key-sampling: false
alerts:
  hit-rate-below: 57.5%
  memory-above: 80%
  connections-above: 0%
  hold: 30s
