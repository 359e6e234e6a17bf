package synth

func patchOf(program uint8) *patch { return &patches[program%128] }

var (
	piano  = plucked(struckAt(0.12, 1.15), 9000, 1.3).knocking(0.05)
	organ  = sweep{14000, 14000, 1, 0.6}
	breath = patch{attack: 0.01, release: 0.2, loudness: 0.7, width: 0.5}
)

// patches has one for each program of General MIDI, in its families of eight.
var patches = [128]patch{
	// Pianos.
	piano,
	plucked(struckAt(0.1, 1), 13000, 1.3).knocking(0.08),
	plucked(struckAt(0.18, 1.2), 10000, 1).with(partial{7, 0.08, 0.1}),
	piano.detuned(0.012),
	struck(0.1, partial{1, 1, 1.4}, partial{2, 0.4, 0.8}, partial{3, 0.2, 0.4}, partial{4, 0.12, 0.25},
		partial{7, 0.14, 0.12}, partial{14, 0.06, 0.05}).knocking(0.1),
	struck(0.1, partial{1, 1, 1.6}, partial{2, 0.2, 1}, partial{3, 0.25, 0.6}, partial{13, 0.14, 0.3},
		partial{15, 0.14, 0.25}),
	plucked(struckAt(0.08, 0.75), 22000, 0.8).twinned(2),
	plucked(struckAt(0.06, 0.7), 14000, 0.45).timed(0, 0.02),

	// Tuned percussion.
	struck(0.5, partial{1, 1, 0.9}, partial{2, 0.14, 0.5}, partial{4.02, 0.2, 0.25}, partial{9.1, 0.06, 0.1}),
	struck(0.9, partial{1, 1, 1.1}, partial{2.76, 0.45, 0.5}, partial{5.4, 0.3, 0.25}, partial{8.93, 0.16, 0.12}).
		knocking(0.2),
	struck(0.6, partial{1, 1, 0.7}, partial{6.27, 0.35, 0.18}, partial{17.5, 0.12, 0.05}).knocking(0.1),
	struck(0.2, partial{1, 1, 1.4}, partial{4, 0.36, 0.45}, partial{10, 0.12, 0.1}, partial{18, 0.04, 0.04}).
		knocking(0.06).shaking(5),
	struck(0, partial{1, 1.2, 0.3}, partial{4, 0.42, 0.07}, partial{9.8, 0.16, 0.02}).knocking(0.08),
	struck(0, partial{1, 1.1, 0.14}, partial{3, 0.6, 0.06}, partial{6.1, 0.35, 0.03}).knocking(0.3),
	struck(1, partial{1, 0.6, 2}, partial{2, 0.45, 1.3}, partial{2.99, 0.3, 0.9}, partial{4.17, 0.25, 0.6},
		partial{5.43, 0.15, 0.4}, partial{8.2, 0.08, 0.2}),
	plucked(struckAt(0.15, 0.95), 12000, 0.9).detuned(0.004).timed(0, 0.5),

	// Organs, and free reeds.
	synthetic(stops(1, 0.8, 0.7, 0.3, 0, 0.15, 0, 0.12), organ).detuned(0.002).shaking(6.4),
	synthetic(stops(1, 0.6, 0.1, 0.2), organ).with(partial{3, 0.9, 0.16}).knocking(0.15),
	synthetic(stops(1, 1, 0.9, 0.7, 0.4, 0.5, 0.1, 0.4, 0.1, 0.2, 0, 0.2), organ).shaking(7),
	padded(voiced(1.3, 2, 4, 8), organ, 0.04).wavering(0).twinned(2).detuned(0.002),
	blown(struckAt(0.3, 1.1), 4500, 0.04).wavering(0),
	blown(struckAt(0.2, 0.9), 7000, 0.025).wavering(0).detuned(0.011),
	blown(voiced(1.2, 5, 9), 6000, 0.02).shaking(5.5).breathy(0.05),
	blown(struckAt(0.14, 0.9), 6000, 0.02).wavering(0).twinned(2),

	// Guitars.
	plucked(struckAt(0.22, 1.45), 6000, 0.8),
	plucked(struckAt(0.14, 1.05), 13000, 1.1).knocking(0.1),
	plucked(struckAt(0.3, 1.5), 3500, 1),
	plucked(struckAt(0.17, 1), 8000, 1.4),
	plucked(struckAt(0.2, 1.1), 5000, 0.11),
	synthetic(voiced(1.1, 3, 9), sweep{6500, 3200, 0.6, 1.2}).wavering(0.003),
	synthetic(voiced(0.85, 2, 11), sweep{7000, 5500, 0.8, 1.6}).detuned(0.007).wavering(0.004),
	struck(0.15, partial{1, 0.6, 1}, partial{2, 0.7, 1.2}, partial{4, 0.25, 0.6}),

	// Basses.
	plucked(struckAt(0.25, 1.3), 4500, 0.5).low(),
	plucked(struckAt(0.2, 1.15), 5000, 0.8).low(),
	plucked(struckAt(0.1, 1), 9000, 0.7).knocking(0.15).low(),
	plucked(voiced(1.5, 5), 5000, 1).timed(0.012, 0).wavering(0.003).low(),
	plucked(struckAt(0.08, 0.85), 16000, 0.4).knocking(0.4).low(),
	plucked(struckAt(0.4, 0.9), 18000, 0.35).knocking(0.3).low(),
	synthetic(saw, sweep{9000, 900, 0.09, 2.2}).detuned(0.001).low(),
	synthetic(square, sweep{5000, 1200, 0.16, 1.3}).detuned(0.001).low(),

	// Strings.
	blown(voiced(1.1, 2, 10), 9000, 0.04).wavering(0.006),
	blown(voiced(1.2, 2, 7), 6500, 0.045).wavering(0.005),
	blown(voiced(1.15, 1.5, 6), 5500, 0.05).wavering(0.005),
	blown(voiced(1.2, 4), 4000, 0.06).low(),
	padded(saw, sweep{3000, 7000, 0.05, 0.7}, 0.04).shaking(11),
	plucked(struckAt(0.3, 1.3), 5000, 0.2).timed(0.002, 0).detuned(0.006),
	plucked(struckAt(0.42, 1.6), 7000, 0.9).timed(0, 0.6),
	struck(0, partial{1, 1.2, 0.5}, partial{1.5, 0.5, 0.35}, partial{1.98, 0.3, 0.25}, partial{2.44, 0.15, 0.15}).
		hissing(0.5, 0.03, 60, 900).dropping(0.02),

	// Ensembles.
	padded(voiced(1.1, 9), sweep{2500, 7500, 0.1, 0.7}, 0.08),
	padded(voiced(1.2, 7), sweep{1200, 5500, 0.3, 0.7}, 0.22),
	padded(saw, sweep{5000, 11000, 0.1, 0.7}, 0.07),
	padded(struckAt(0.3, 1), sweep{3000, 8000, 0.2, 0.9}, 0.14),
	padded(voiced(1.8, 3, 4.5, 11), sweep{2500, 4500, 0.1, 0.7}, 0.09).wavering(0.005).breathy(0.03),
	padded(voiced(2.3, 1.4, 3), sweep{1200, 1800, 0.1, 0.7}, 0.06).wavering(0.005),
	padded(voiced(1.8, 1.5, 8), sweep{3000, 5000, 0.1, 0.7}, 0.05).breathy(0.07),
	plucked(buzz, 15000, 0.22).twinned(2).detuned(0.014).hissing(0.8, 0.08, 200, 6000),

	// Brass.
	blown(voiced(1, 5), 7500, 0.016).dropping(-0.02),
	blown(voiced(1.1, 3), 4500, 0.025).dropping(-0.03),
	blown(voiced(1.5, 2), 2500, 0.03).low(),
	blown(voiced(0.9, 7, 13), 9000, 0.014),
	blown(voiced(1.6, 2), 2200, 0.04).wavering(0),
	blown(buzz, 5500, 0.022).detuned(0.007),
	synthetic(saw, sweep{11000, 3500, 0.22, 1.1}).detuned(0.008).timed(0.015, 0.08),
	synthetic(saw, sweep{700, 4000, 0.06, 1.2}).detuned(0.006).timed(0.025, 0.1),

	// Reeds.
	blown(voiced(1.4, 3, 8), 7000, 0.014).breathy(0.03),
	blown(voiced(1.2, 3, 7), 6500, 0.016).breathy(0.04),
	blown(voiced(1.15, 2, 6), 5500, 0.018).breathy(0.06),
	blown(voiced(1, 2, 5), 5000, 0.02).breathy(0.05),
	blown(voiced(1.2, 4.5, 11), 6000, 0.012),
	blown(voiced(1.3, 3.5, 8), 4000, 0.015),
	blown(voiced(1.4, 2.2, 5), 3000, 0.018),
	blown(hollow, 3800, 0.015).wavering(0),

	// Pipes.
	blown(rolling(2.6, 1), 9000, 0.014).breathy(0.05),
	blown(rolling(2, 0.9), 6000, 0.022).wavering(0.004).breathy(0.06),
	blown(rolling(2.2, 0.3), 6000, 0.012).wavering(0).hissing(0.15, 0.03, 1000, 5000),
	blown(triangle, 5000, 0.02).hissing(0.5, 0.12, 900, 5000),
	blown(pure, 3000, 0.04).hissing(0.3, 0.8, 300, 1800),
	blown(rolling(1.9, 0.6), 4500, 0.05).wavering(0.007).breathy(0.16).dropping(-0.05),
	blown(stops(1), 9000, 0.025).wavering(0.008),
	blown(pure, 4000, 0.015),

	// Leads.
	synthetic(square, sweep{16000, 12000, 0.3, 0.7}).detuned(0.002),
	synthetic(saw, sweep{16000, 13000, 0.3, 0.7}).detuned(0.006),
	synthetic(triangle, organ).wavering(0.004).breathy(0.12).timed(0.015, 0.08),
	synthetic(hollow, sweep{9000, 3000, 0.08, 1}).hissing(0.7, 0.025, 1500, 6000),
	synthetic(struckAt(0.12, 0.8), sweep{12000, 5000, 0.3, 1.5}),
	synthetic(voiced(1.8, 2.5, 9), organ).wavering(0.006).timed(0.02, 0.1),
	synthetic(saw, sweep{10000, 6000, 0.3, 0.8}).twinned(1.4983),
	synthetic(saw, sweep{12000, 3500, 0.15, 1.4}).twinned(0.5),

	// Pads.
	padded(mellow, sweep{3000, 6000, 0.3, 0.7}, 0.04).with(partial{4, 0.4, 0.7}, partial{7, 0.2, 0.4}),
	padded(saw, sweep{700, 2400, 0.5, 0.7}, 0.16),
	padded(saw, sweep{11000, 3500, 0.4, 1.2}, 0.015),
	padded(voiced(1.8, 2.6, 10), sweep{1800, 4500, 0.4, 0.7}, 0.2).wavering(0.004),
	padded(stops(1, 0.1, 0.5, 0, 0.3, 0, 0.05, 0, 0.15), organ, 0.2),
	padded(voiced(1.4, 7, 17), sweep{3000, 9000, 0.5, 2}, 0.14).with(partial{2.76, 0.2, 1.5}),
	padded(voiced(1.6, 4, 14), sweep{2500, 9000, 0.6, 0.8}, 0.18).twinned(2).breathy(0.06),
	padded(saw, sweep{300, 9000, 2, 3}, 0.12),

	// Effects that have a pitch.
	plucked(hollow, 12000, 0.7).with(partial{6, 0.3, 0.1}).shaking(9).timed(0, 0.5),
	padded(saw, sweep{600, 4000, 1, 1.2}, 0.25).twinned(1.4983),
	struck(0.9, partial{1, 0.8, 1.4}, partial{4, 0.4, 0.9}, partial{6.01, 0.3, 0.6}, partial{12.1, 0.2, 0.4}),
	plucked(mellow, 7000, 2).detuned(0.009).timed(0, 0.5),
	padded(buzz, sweep{16000, 5000, 0.6, 0.7}, 0.008).with(partial{8, 0.2, 0.5}),
	padded(square, sweep{400, 1800, 0.9, 4}, 0.2).wavering(0.008),
	padded(mellow, sweep{8000, 3000, 0.5, 0.8}, 0.01).shaking(3.3),
	synthetic(struckAt(0.1, 0.9), sweep{14000, 900, 0.5, 5}).timed(0.01, 0.4),

	// From around the world.
	plucked(voiced(0.95, 9, 19), 16000, 1.3).dropping(-0.03).timed(0, 0.4),
	plucked(struckAt(0.09, 0.8), 13000, 0.3).knocking(0.2),
	plucked(struckAt(0.11, 0.7), 11000, 0.22).knocking(0.5).dropping(0.02),
	plucked(struckAt(0.16, 1.1), 9000, 0.55).timed(0, 0.3).dropping(0.01),
	struck(0, partial{1, 1.2, 0.4}, partial{5.9, 0.3, 0.06}, partial{14.2, 0.12, 0.02}).knocking(0.08),
	blown(struckAt(0.1, 0.7), 9000, 0.012).wavering(0).twinned(0.5),
	blown(voiced(1, 3, 11), 10000, 0.018).wavering(0.004),
	blown(voiced(0.9, 5, 10), 8000, 0.012).wavering(0.007),

	// Percussion.
	struck(0.6, partial{1, 0.7, 0.7}, partial{2.4, 0.5, 0.5}, partial{4.5, 0.4, 0.3}, partial{7.3, 0.3, 0.2}),
	struck(0, partial{1, 1, 0.14}, partial{2.62, 0.6, 0.1}, partial{4.1, 0.3, 0.05}),
	struck(0.2, partial{1, 1, 0.5}, partial{2, 0.7, 0.4}, partial{3.01, 0.3, 0.25}, partial{4.05, 0.15, 0.1}).
		timed(0.004, 0.3),
	struck(0, partial{1, 1.3, 0.09}, partial{2.9, 0.4, 0.02}).knocking(0.3),
	struck(0, partial{1, 1.3, 0.25}, partial{1.6, 0.4, 0.1}).hissing(0.9, 0.04, 50, 700).dropping(0.15),
	struck(0, partial{1, 1.3, 0.2}, partial{2.1, 0.25, 0.06}).knocking(0.15).dropping(0.25),
	struck(0, partial{1, 1.4, 0.25}).dropping(0.5),
	breath.with(partial{1, 0.5, 2}).hissing(1, 3, 4000, 14000).timed(0.4, 0.02),

	// Noises.
	breath.hissing(1.5, 0.08, 1800, 4500),
	breath.with(partial{1, 0.2, 0.4}).hissing(1, 0.5, 400, 2500),
	breath.hissing(1.2, 4, 150, 3000).timed(0.5, 0.8),
	struck(0.05, partial{8, 0.6, 0.2}).dropping(-0.3).wavering(0.1).shaking(14),
	synthetic(stops(0, 0, 0, 1, 0.8), organ).shaking(20),
	breath.hissing(3, 5, 40, 500).shaking(12).timed(0.1, 0.3),
	breath.hissing(1.3, 5, 700, 4000).shaking(8.3).timed(0.15, 0.4),
	breath.hissing(2.5, 0.12, 100, 5000).timed(0, 0),
}
