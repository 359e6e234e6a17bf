package scene

type Overlays struct{ Notes *int }
