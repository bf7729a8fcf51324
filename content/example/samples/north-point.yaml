apiVersion: harbor.example.com/v1
kind: Lighthouse
metadata:
  name: north-point
spec:
  rangeMiles: 18
  color: Red
  flash:
    count: 3
    periodSeconds: 15
