package body

// MergeSorted merges extra into list, both sorted, without scratch space.
func MergeSorted[T any](list, extra []T, compare func(a, b T) int) []T {
	i, j := len(list)-1, len(extra)-1
	list = append(list, extra...)
	for to := len(list) - 1; j >= 0; to-- {
		if i >= 0 && compare(list[i], extra[j]) > 0 {
			list[to] = list[i]
			i--
		} else {
			list[to] = extra[j]
			j--
		}
	}
	return list
}
