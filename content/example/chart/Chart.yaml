apiVersion: v2
name: harbor
description: Installs the controller that keeps each Lighthouse lit.
version: 1.2.0
appVersion: v1.2.0
