package lane

import "reflect"

// An Index names a row of a [Table] in every lane. It is stored as a uint32 whose top bit allows
// writing, so the zero index reads row 0 and never writes it.
type Index struct {
	column place
	n      *node // of one that is computed
}

// Truncate returns the index that a number from 0 up to 2^31 rounds down to. It allows no writing.
// It can only be stored in a stream, for a later kernel to use.
func (a Float) Truncate() Index { return Index{n: apply(opTruncate, a.n)} }

func (i Index) stored() place {
	if i.n != nil {
		panic("lane: a computed index must be stored in a stream before a table can use it")
	}
	return i.column
}

// A Table is an array of rows. Within one call, no two lanes may write the same row, or one write
// what another reads; only the plain Go kernels, which finish each lane in turn, allow that.
type Table[T any] struct{ param *param }

// table is what the compiler needs of a Table, whatever its row type.
type table interface {
	rowType() reflect.Type
	bind(*param)
}

func (*Table[T]) rowType() reflect.Type { return reflect.TypeFor[T]() }
func (t *Table[T]) bind(p *param)       { t.param = p }

// Gather reads each lane's row.
func (t Table[T]) Gather(i Index) T {
	whole := record(node{op: opGather, place: place{param: t.param}, index: i.stored()})
	var row T
	for k, field := range fields(reflect.ValueOf(&row).Elem()) {
		field.Set(reflect.ValueOf(Float{record(node{op: opField, args: []*node{whole}, place: place{t.param, k}})}))
	}
	return row
}

// Scatter writes each lane's row, where its index allows.
func (t Table[T]) Scatter(i Index, row T) {
	var values []*node
	for _, field := range fields(reflect.ValueOf(&row).Elem()) {
		values = append(values, field.Interface().(Float).n)
	}
	write := record(node{op: opScatter, args: values, place: place{param: t.param}, index: i.stored()})
	t.param.writes = append(t.param.writes, write)
}
