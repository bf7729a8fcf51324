// Package v1 is the example API of Portolan's manual. Nothing implements it.
//
// +groupName=harbor.example.com
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Lighthouse is a light that marks one place on a coast.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:shortName=lh
type Lighthouse struct {
	metav1.TypeMeta `json:",inline"`

	// Metadata has the name, namespace and labels.
	metav1.ObjectMeta `json:"metadata,omitempty" protobuf:"bytes,1,opt,name=metadata"`

	// Spec is how the light should behave.
	Spec LighthouseSpec `json:"spec" protobuf:"bytes,2,opt,name=spec"`

	// Status is what was last observed.
	Status LighthouseStatus `json:"status,omitempty" protobuf:"bytes,3,opt,name=status"`
}

// LighthouseSpec is how the light should behave.
type LighthouseSpec struct {
	// RangeMiles is how far the light carries, in nautical miles.
	//
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=30
	RangeMiles int32 `json:"rangeMiles" protobuf:"varint,1,opt,name=rangeMiles"`

	// Color is the color of the light.
	//
	// +kubebuilder:default=White
	Color Color `json:"color,omitempty" protobuf:"bytes,2,opt,name=color"`

	// Flash is the rhythm of the light. Without it, the light is steady.
	Flash *FlashPattern `json:"flash,omitempty" protobuf:"bytes,3,opt,name=flash"`

	// FogHorn sounds a horn while visibility is poor.
	//
	// +featureGate=FogSignals
	FogHorn bool `json:"fogHorn,omitempty" protobuf:"varint,4,opt,name=fogHorn"`
}

// FlashPattern is a group of one-second flashes that repeats.
//
// +kubebuilder:validation:XValidation:rule="self.count * 2 <= self.periodSeconds",message="each flash needs two seconds of the period"
type FlashPattern struct {
	// Count is the number of flashes in a group.
	//
	// +kubebuilder:validation:Minimum=1
	Count int32 `json:"count" protobuf:"varint,1,opt,name=count"`

	// PeriodSeconds is the time from the start of one group to the next.
	//
	// +kubebuilder:default=10
	PeriodSeconds int32 `json:"periodSeconds,omitempty" protobuf:"varint,2,opt,name=periodSeconds"`
}

// Color is the color of a light.
//
// +kubebuilder:validation:Enum=White;Red;Green
type Color string

const (
	// White marks safe water.
	White Color = "White"
	// Red marks one side of a channel, or a danger.
	Red Color = "Red"
	// Green marks the other side of a channel.
	Green Color = "Green"
)

// LighthouseStatus is what was last observed.
type LighthouseStatus struct {
	// Lit is true while the lamp burns.
	Lit bool `json:"lit,omitempty" protobuf:"varint,1,opt,name=lit"`
}
