package solver

import "github.com/clinker-physics/clinker/internal/kernel"

// jointBatches is what the two families of joints have in common.
type jointBatches struct {
	step    *kernel.Step
	batches []kernel.Joints
}

func (f *jointBatches) resize(batches int) { f.batches = sized(f.batches, batches) }

func (f *jointBatches) link(i int, lanes *[kernel.Width]*constraint) *kernel.Ends {
	for lane, c := range lanes {
		f.batches[i].Joint[lane] = c.joint
	}
	f.batches[i].Next = &f.batches[min(i+1, len(f.batches)-1)]
	return &f.batches[i].Ends
}

func (*jointBatches) finish(*batch, *worker) {}

// pins is the family of ball joints with no limit, spring or motor.
type pins struct {
	jointBatches
	rows []kernel.PinRows
}

func (f *pins) begin(scratch *scratch) {
	scratch.pins = sized(scratch.pins, len(f.batches))
	f.rows = scratch.pins
}

func (f *pins) at(b *batch) (*kernel.Joints, *kernel.PinRows, *kernel.Step, int) {
	return &f.batches[b.index], &f.rows[b.index], f.step, int(b.count)
}

func (f *pins) prepare(b *batch) bool {
	kernel.PreparePins(f.at(b))
	return false
}

func (f *pins) solve(b *batch) { kernel.SolvePins(f.at(b)) }
func (f *pins) relax(b *batch) { kernel.RelaxPins(f.at(b)) }
func (f *pins) store(b *batch) { kernel.StorePins(f.at(b)) }

// joints is the family of all other joints.
type joints struct {
	jointBatches
	rows []kernel.JointRows
}

func (f *joints) begin(scratch *scratch) {
	scratch.joints = sized(scratch.joints, len(f.batches))
	f.rows = scratch.joints
}

func (f *joints) at(b *batch) (*kernel.Joints, *kernel.JointRows, *kernel.Step, int) {
	return &f.batches[b.index], &f.rows[b.index], f.step, int(b.count)
}

func (f *joints) prepare(b *batch) bool {
	kernel.PrepareJoints(f.at(b))
	return false
}

func (f *joints) solve(b *batch) { kernel.SolveJoints(f.at(b)) }
func (f *joints) relax(b *batch) { kernel.RelaxJoints(f.at(b)) }
func (f *joints) store(b *batch) { kernel.StoreJoints(f.at(b)) }
