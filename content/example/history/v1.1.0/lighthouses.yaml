apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: lighthouses.harbor.example.com
spec:
  group: harbor.example.com
  scope: Namespaced
  names:
    kind: Lighthouse
    plural: lighthouses
    shortNames: [lh]
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          description: Lighthouse is a light that marks one place on a coast.
          type: object
          required: [spec]
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Spec is how the light should behave.
              type: object
              required: [rangeMiles]
              properties:
                rangeMiles:
                  description: RangeMiles is how far the light carries, in nautical miles.
                  type: integer
                  format: int32
                  minimum: 1
                  maximum: 50
                color:
                  description: Color is the color of the light.
                  type: string
                  default: White
                  enum: [White, Red, Green]
                blinking:
                  description: Blinking makes the light flash once every ten seconds.
                  type: boolean
                flash:
                  description: Flash is the rhythm of the light. Without it, the light is steady.
                  type: object
                  required: [count]
                  properties:
                    count:
                      description: Count is the number of flashes in a group.
                      type: integer
                      format: int32
                      minimum: 1
                    periodSeconds:
                      description: PeriodSeconds is the time from the start of one group to the next.
                      type: integer
                      format: int32
                      default: 10
                  x-kubernetes-validations:
                    - rule: self.count * 2 <= self.periodSeconds
                      message: each flash needs two seconds of the period
            status:
              description: Status is what was last observed.
              type: object
              properties:
                lit:
                  description: Lit is true while the lamp burns.
                  type: boolean
