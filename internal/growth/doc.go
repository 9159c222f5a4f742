// Package growth times features through their public calls at two sizes, to show costs that grow faster than the job.
package growth
