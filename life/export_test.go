package life

import "math"

// OnlyJump makes a universe on the infinite plane use HashLife for every step.
func (u *Universe) OnlyJump() {
	u.startJumping()
	u.jumping.credit = math.Inf(1)
}

// NeverJump keeps a universe from trying HashLife.
func (u *Universe) NeverJump() error {
	u.jumping.failed = math.Inf(1)
	return u.startStepping()
}
