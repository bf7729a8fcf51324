apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: { app: harbor }
  template:
    metadata:
      labels: { app: harbor }
    spec:
      nodeSelector: {{ toJson .Values.nodeSelector }}
      containers:
        - name: controller
          image: {{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
