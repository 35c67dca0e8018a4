package kernel_test

import (
	"reflect"
	"testing"
	"unsafe"

	"github.com/clinker-physics/clinker/internal/kernel"
)

// The assembly loads and stores 16 bytes at a time, so with a part of a row it would overwrite whatever follows a record.
func TestEveryRecordThatABatchReachesIsWholeRows(t *testing.T) {
	const row = 16
	for _, batch := range []any{kernel.Bodies{}, kernel.Contacts{}, kernel.Joints{}} {
		for _, field := range reflect.VisibleFields(reflect.TypeOf(batch)) {
			if field.Anonymous || field.Name == "Next" {
				continue
			}
			perLane := field.Type.Kind() == reflect.Array && field.Type.Len() == kernel.Width
			if !perLane || field.Type.Elem().Kind() != reflect.Pointer {
				t.Fatalf("%T.%s is a %v, want a pointer for each lane", batch, field.Name, field.Type)
			}
			record := field.Type.Elem().Elem()
			if record.Size()%row != 0 {
				t.Errorf("%v is %d bytes, want a multiple of %d", record, record.Size(), row)
			}
		}
	}
}

// Workers write the states of neighbouring bodies at the same time.
func TestAStateFillsOneCacheLine(t *testing.T) {
	const cacheLine = 64
	size := unsafe.Sizeof(kernel.State{})
	if size != cacheLine {
		t.Errorf("a State is %d bytes, want %d", size, cacheLine)
	}
}
