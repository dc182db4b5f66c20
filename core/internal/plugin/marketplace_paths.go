package plugin

// MarketplacePaths returns where each host keeps a marketplace's file, from the marketplace's root.
func MarketplacePaths() []string {
	var paths []string
	for _, format := range markets {
		paths = append(paths, format.path)
	}
	return paths
}
